#include <cmath>

#include <rapidcheck.h>

#include <rondo/state/binary/hash.hpp>
#include <rondo/state/binary/pack.hpp>
#include <rondo/state/binary/squeeze.hpp>
#include <rondo/state/document/convert.hpp>
#include <rondo/state/document/diff.hpp>
#include <rondo/state/document/json.hpp>
#include <rondo/state/document/nan_search.hpp>

#include "state/samples.hpp"
#include "support/print.hpp"

namespace {

using namespace rondo;
using namespace rondo::detail;
using samples::Everything;
using test::error_of;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

template <class T>
Blob packed(const T& value) {
    return pack(type_of<T>(), &value).value();
}

template <class T>
Document document_of(const T& value) {
    return to_document(type_of<T>(), &value);
}

TEST(Pack, EveryKindOfFieldComesBackToTheBit) {
    Everything value;
    for (const auto change : samples::changes) {
        change(value);
        Everything back;
        EXPECT_THAT(unpack(packed(value).bytes(), type_of<Everything>(), &back, "E").value(), IsEmpty());
        EXPECT_EQ(hash_of(back), hash_of(value));
        EXPECT_EQ(print_json(unpack_document(packed(value).bytes()).value()), print_json(document_of(value)));
    }
}

TEST(Pack, ListsOfAnyLengthAndStrideComeBack) {
    EXPECT_TRUE(rc::check([](const std::vector<std::tuple<std::int8_t, double, std::int16_t>>& wide,
                             const std::vector<std::vector<std::uint8_t>>& narrow) {
        const std::pair value{wide, narrow};
        std::remove_const_t<decltype(value)> back;
        RC_ASSERT(unpack(packed(value).bytes(), type_of<decltype(back)>(), &back, "").has_value());
        RC_ASSERT(back == value);
    }));
}

TEST(Pack, AGridOfMillionsOfLikeCellsTakesAFewKilobytes) {
    std::vector<std::uint16_t> cells(std::size_t{2048} * 2048, 7);
    cells[1'000'000] = 9;
    const Blob blob = packed(cells);
    EXPECT_LT(blob.size(), 10'000U);
    std::vector<std::uint16_t> back;
    ASSERT_TRUE(unpack(blob.bytes(), type_of<decltype(back)>(), &back, ""));
    EXPECT_TRUE(back == cells);
}

TEST(Pack, WhatCouldNotBeReadBackIsRefusedWhenItIsWritten) {
    samples::Branch tree;
    samples::Branch* tip = &tree;
    for (int depth = 1; depth < 100; ++depth) tip = &tip->children.emplace_back();
    samples::Branch back;
    EXPECT_TRUE(unpack(packed(tree).bytes(), type_of<samples::Branch>(), &back, ""));
    tip->children.emplace_back();
    EXPECT_EQ(error_of(pack(type_of<samples::Branch>(), &tree)), "Branch nests more than 100 containers deep");
}

TEST(Pack, ASchemaThatNestsTooDeepToWalkIsRefused) {
    const auto chain_of = [](std::uint64_t structs) {
        ByteWriter out;
        out.put_varint(structs + 1);
        out.put_varint(structs);
        out.put(Type::Kind::text);
        for (std::uint64_t inner = 0; inner < structs; ++inner) {
            out.put(Type::Kind::record);
            for (const std::uint64_t version_and_fields : {0, 1}) out.put_varint(version_and_fields);
            out.put_text("inner");
            out.put_varint(2 * inner);
        }
        return out.take();
    };
    EXPECT_TRUE(Schema::read(chain_of(32)));
    EXPECT_FALSE(Schema::read(chain_of(33)));
}

TEST(Pack, AFalseCountIsRefusedBeforeAnythingIsAllocated) {
    struct Nothing {};
    const Bytes count{std::byte{0xFF}, std::byte{0xFF}, std::byte{0xFF}, std::byte{0x7F}};
    std::vector<int> numbers;
    std::vector<Nothing> nothings;
    EXPECT_THAT(error_of(unflatten(Schema::of(type_of<decltype(numbers)>()), count, type_of<decltype(numbers)>(),
                                   &numbers, "")),
                HasSubstr("malformed"));
    EXPECT_THAT(error_of(unflatten(Schema::of(type_of<decltype(nothings)>()), count, type_of<decltype(nothings)>(),
                                   &nothings, "")),
                HasSubstr("malformed"));
}

TEST(Pack, APoolWhoseListsDisagreeIsRefused) {
    struct Marks {
        std::vector<std::uint32_t> marks{0}, free{5}, taken, retired;
    };
    struct Forged {
        std::vector<int> values{1};
        Marks slots;
    };
    Pool<int> pool;
    EXPECT_EQ(error_of(unpack(packed(Forged{}).bytes(), type_of<Pool<int>>(), &pool, "pool")),
              "pool.slots: has fields that do not agree with one another");
}

TEST(Squeeze, AnyBytesComeBackAndHardlyGrow) {
    EXPECT_TRUE(rc::check([](const std::vector<std::pair<std::uint8_t, std::uint8_t>>& runs) {
        Bytes bytes;
        for (const auto& [value, length] : runs)
            bytes.insert(bytes.end(), std::size_t{length} * (value % 16), static_cast<std::byte>(value / 128));
        ByteWriter out;
        squeeze(bytes, out);
        const Bytes squeezed = out.take();
        RC_ASSERT(squeezed.size() <= bytes.size() + bytes.size() / 4 + 8);
        ByteReader in(squeezed);
        const bool same = unsqueeze(in, bytes.size()) == bytes;
        RC_ASSERT(same);
    }));
}

TEST(Diff, NamesEachFieldAsTheCodeDoes) {
    struct Walker {
        Vec2 vel;
    };
    struct Field {
        Pool<Walker> enemies;
        std::vector<int> keys;
        std::optional<std::string> name;
    } a;
    for (int i = 0; i < 4; ++i) a.enemies.add({{12.5f, 0}});
    Field b = a;
    b.enemies[{3, 1}].vel.x = 12.75f;
    b.keys = {1};
    b.name = "Zoë";

    Differences found;
    diff(document_of(a), document_of(b), "Arena", 2, found);
    EXPECT_THAT(found.lines, ElementsAre("Arena.enemies[3].vel.x: 12.5 != 12.75", "Arena.keys: 0 items != 1 items"));
    EXPECT_EQ(found.count, 3U);

    EXPECT_EQ(find_nan(type_of<Field>(), &b, "Arena"), std::nullopt);
    b.enemies[{2, 1}].vel.y = std::nanf("");
    EXPECT_EQ(find_nan(type_of<Field>(), &b, "Arena"), "Arena.enemies[2].vel.y");
}

TEST(Diff, AnInfinityEqualsItsOwnJson) {
    const Document infinity = document_of(HUGE_VALF);
    Differences found;
    diff(infinity, parse_json(bytes_of(print_json(infinity))).value(), "x", 1, found);
    EXPECT_EQ(found.count, 0U);
}

TEST(Diff, TellsZeroFromMinusZero) {
    Differences found;
    diff(document_of(0.0f), document_of(-0.0f), "x", 1, found);
    EXPECT_THAT(found.lines, ElementsAre("x: 0.0 != -0.0"));
}

}  // namespace
