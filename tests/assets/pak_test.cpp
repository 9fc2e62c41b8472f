#include <rondo/app/open_assets.hpp>
#include <rondo/assets/catalog.hpp>
#include <rondo/base/checksum.hpp>
#include <rondo/pak/pak_writer.hpp>

#include "support/print.hpp"

namespace {

using namespace rondo;
using namespace rondo::detail;
using test::error_of;
using testing::HasSubstr;
using testing::StartsWith;

constexpr PakKind fruit = pak_kind("FRUT");

Bytes owned(std::string_view text) { return {bytes_of(text).begin(), bytes_of(text).end()}; }

Bytes sample(bool backwards = false) {
    std::vector<std::tuple<PakKind, std::string, std::string>> entries{
        {fruit, "apple", "red"}, {file_kind, "apple", "a text"}, {fruit, "пусто", ""}};
    if (backwards) std::ranges::reverse(entries);
    PakWriter writer;
    for (const auto& [kind, name, content] : entries) writer.add(kind, name, owned(content));
    return writer.finish().value();
}

TEST(Pak, GivesBackEachEntryByKindAndName) {
    const Pak pak = Pak::open(sample(), "a.pak").value();
    EXPECT_EQ(text_of(pak.find(fruit, "apple")->bytes), "red");
    EXPECT_EQ(pak.find(fruit, "пусто")->name, "пусто");
    EXPECT_EQ(pak.find(fruit, "pear"), nullptr);
    EXPECT_EQ(pak.entries(fruit).size(), 2U);
    EXPECT_EQ(text_of(Catalog::open(pak)->file("apple").value()), "a text");
    EXPECT_EQ(sample(true), sample());
}

TEST(Pak, TwoEntriesOfOneNameAreRefused) {
    PakWriter writer;
    writer.add(fruit, "apple", {});
    writer.add(fruit, "apple", {});
    EXPECT_THAT(error_of(writer.finish()), HasSubstr("rename one"));
}

TEST(Pak, AnyCutOrChangedByteIsAnErrorThatNamesTheFile) {
    const Bytes whole = sample();
    for (std::size_t at = 0; at < whole.size(); ++at) {
        Bytes changed = whole;
        changed[at] ^= std::byte{0x10};
        EXPECT_THAT(error_of(Pak::open(changed, "a.pak")), StartsWith("a.pak: ")) << at;
        changed = whole;
        changed.resize(at);
        EXPECT_THAT(error_of(Pak::open(changed, "a.pak")), StartsWith("a.pak: ")) << at;
    }
}

TEST(Pak, ANewerFormatSaysSo) {
    Bytes file = sample();
    file[8] = std::byte{3};
    EXPECT_THAT(error_of(Pak::open(file, "a.pak")), HasSubstr("is in pak format 3, and this build reads up to 2"));
}

// A pak of one entry, which its row says has this size and these stored bytes, under right checksums.
Bytes forged(std::uint64_t size, std::uint64_t stored_size, std::string_view stored, std::uint64_t group = 0) {
    ByteWriter table;
    table.put_varint(0);
    table.put_varint(1);
    table.put(fruit);
    table.put_text("fig");
    for (const std::uint64_t number : {group, size, stored_size}) table.put_varint(number);
    table.put(checksum(bytes_of(stored)));
    table.pad_to(8);
    const Bytes rows = table.take();
    ByteWriter file;
    file.put_bytes(bytes_of("RONDOPAK"));
    file.put(std::array{2U, static_cast<unsigned>(rows.size())});
    file.put(std::array<std::uint64_t, 2>{32 + rows.size() + (stored.size() + 7) / 8 * 8, checksum(rows)});
    file.put_bytes(rows);
    file.put_bytes(bytes_of(stored));
    file.pad_to(8);
    return file.take();
}

// What zlib makes of forty letters a, with no wrapper.
constexpr std::string_view forty_a{"\x4B\x4C\x24\x0E\x00\x00", 6};

Expected<std::string> fig_in(const Bytes& file) {
    return Pak::open({nullptr, file, "a.pak", inflate_exactly}).transform([](const Pak& pak) {
        return std::string(text_of(pak.find(fruit, "fig")->bytes));
    });
}

TEST(Pak, IsLaidOutAsDocumentedAndHoldsRawDeflate) {
    EXPECT_EQ(fig_in(forged(3, 3, "abc")), "abc");
    EXPECT_EQ(fig_in(forged(40, 6, forty_a)), std::string(40, 'a'));
    PakWriter writer;
    writer.add(fruit, "fig", PakBlob::of(owned(forty_a), 40), "");
    EXPECT_EQ(writer.finish(), forged(40, 6, forty_a));
}

TEST(Pak, FalseSizesAreRefusedEvenUnderRightChecksums) {
    for (const Bytes& file : {forged(99, 99, "abc"), forged(2, 3, "abc"), forged(3, 3, "abc", 1),
                              forged(std::uint64_t{1} << 30, 6, forty_a)}) {
        EXPECT_THAT(error_of(fig_in(file)), HasSubstr("table of entries is malformed"));
    }
    EXPECT_THAT(error_of(fig_in(forged(39, 6, forty_a))), HasSubstr("'fig' does not unpack"));
    EXPECT_THAT(error_of(fig_in(forged(41, 6, forty_a))), HasSubstr("'fig' does not unpack"));
}

TEST(Pak, AGroupIsNotReadUntilItIsAskedForAndIsSharedWhileItIsKept) {
    PakWriter writer;
    writer.add(file_kind, "always", owned("12345678"));
    writer.add(fruit, "fig", PakBlob::of(owned(forty_a), 40), "orchard");
    Bytes file = writer.finish().value();
    const std::array orchard{hash_name("orchard")};

    const Pak pak = Pak::open({nullptr, file, "a.pak", inflate_exactly}).value();
    EXPECT_EQ(pak.find(fruit, "fig"), nullptr);
    EXPECT_EQ(pak.group_of(fruit, "fig")->size, 40U);
    std::weak_ptr<const void> memory;
    {
        const Pak loaded = pak.with_groups(orchard).value();
        memory = loaded.find(fruit, "fig")->unpacked;
        EXPECT_EQ(pak.with_groups(orchard)->find(fruit, "fig")->unpacked, memory.lock());
    }
    EXPECT_TRUE(memory.expired());

    file[text_of(file).find(forty_a)] = std::byte{};
    const Pak damaged = Pak::open({nullptr, file, "a.pak", inflate_exactly}).value();
    EXPECT_THAT(error_of(damaged.with_groups(orchard)), HasSubstr("the checksum of 'fig' is wrong"));
}

}  // namespace
