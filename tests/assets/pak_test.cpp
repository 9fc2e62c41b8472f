#include <rondo/assets/catalog.hpp>
#include <rondo/assets/pak_writer.hpp>
#include <rondo/base/checksum.hpp>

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
    file[8] = std::byte{2};
    EXPECT_THAT(error_of(Pak::open(file, "a.pak")), HasSubstr("is in pak format 2, and this build reads format 1"));
}

TEST(Pak, AnEntryOutsideTheFileIsRefusedEvenUnderARightChecksum) {
    Bytes file = sample();
    file[Pak::header_size + 19] = std::byte{0xFF};  // the top byte of the first entry's length
    const std::uint64_t sum = checksum(ByteView(file).subspan(Pak::header_size), 3);
    std::memcpy(&file[24], &sum, sizeof sum);
    EXPECT_THAT(error_of(Pak::open(file, "a.pak")), HasSubstr("table of entries is malformed"));
}

}  // namespace
