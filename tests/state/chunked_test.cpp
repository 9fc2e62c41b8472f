#include <rondo/base/containers/chunk_checkpoint.hpp>
#include <rondo/base/containers/chunked_grid.hpp>
#include <rondo/base/math/rng.hpp>
#include <rondo/state/binary/hash.hpp>
#include <rondo/state/binary/pack.hpp>
#include <rondo/state/binary/projection.hpp>
#include <rondo/state/document/convert.hpp>
#include <rondo/state/document/diff.hpp>
#include <rondo/state/document/json.hpp>
#include <rondo/state/document/nan_search.hpp>
#include <rondo/state/reflect/saved_fields.hpp>

#include "support/print.hpp"

namespace chunked_test {
namespace {

using namespace rondo;
using namespace rondo::detail;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

static_assert(std::ranges::random_access_range<ChunkedList<int>>);

struct Padded {
    bool lit = false;
    float heat = 0;
    std::uint8_t kind = 7;

    friend bool operator==(const Padded&, const Padded&) = default;
};

template <class T>
T some(Rng& rng) {
    if constexpr (std::is_same_v<T, Padded>) {
        return {rng.chance(0.5f), static_cast<float>(rng.integer(0, 9)), 1};
    } else {
        return static_cast<T>(rng.bits());
    }
}

template <class T>
void change_both(Rng& rng, ChunkedList<T>& list, std::vector<T>& model) {
    const T value = some<T>(rng);
    const int choice = rng.integer(0, 99);
    if (choice < 70 && !model.empty()) {
        const auto index = static_cast<std::size_t>(rng.integer(0, static_cast<int>(model.size()) - 1));
        list.set(index, value);
        model[index] = value;
    } else if (choice < 82) {
        list.push_back(value);
        model.push_back(value);
    } else if (choice < 95 && !model.empty()) {
        list.pop_back();
        model.pop_back();
    } else if (choice < 99) {
        const int size = rng.integer(0, rng.chance(0.3f) ? 80'000 / static_cast<int>(sizeof(T)) : 200);
        list.resize(size, value);
        model.resize(size, value);
    } else if (!model.empty()) {
        const T gone = model[model.size() / 2];
        list.erase_if([&](const T& item) { return item == gone; });
        std::erase(model, gone);
    }
}

template <class T>
void expect_as_a_vector(std::uint64_t seed) {
    Rng rng(seed);
    ChunkedList<T> list;
    std::vector<T> model;
    std::vector<std::pair<ChunkedList<T>, std::vector<T>>> copies;
    for (int round = 0; round < 120; ++round) {
        const std::vector<T> before = model;
        const ChunkCheckpoint checkpoint(chunk_table(&list));
        for (int i = rng.integer(0, 8); i > 0; --i) change_both(rng, list, model);
        ASSERT_TRUE(std::ranges::equal(list, model)) << round;
        ASSERT_EQ(hash_of(list), hash_of(ChunkedList<T>(model.begin(), model.end()))) << round;

        ChunkedList<T> undone = list;
        undone.resize(checkpoint.size());
        checkpoint.each_change(chunk_table(&list), [&](std::size_t index, const void* first, std::size_t count) {
            for (std::size_t i = 0; i < count; ++i) undone.set(index + i, static_cast<const T*>(first)[i]);
        });
        ASSERT_TRUE(std::ranges::equal(undone, before)) << round;
        chunk_table(&undone) = ChunkCheckpoint(checkpoint).table();
        ASSERT_TRUE(std::ranges::equal(undone, before)) << round;
        if (round % 10 == 0) copies.emplace_back(list, model);
    }
    for (const auto& [copy, as_it_was] : copies) EXPECT_TRUE(std::ranges::equal(copy, as_it_was));
}

TEST(ChunkedList, DoesWhatAVectorDoesAndItsCopiesAndCheckpointsStayAsTheyWere) {
    expect_as_a_vector<std::uint8_t>(1);
    expect_as_a_vector<std::uint32_t>(2);
    expect_as_a_vector<Padded>(3);
}

TEST(ChunkedList, ACheckpointOutlastsMoreWritesThanItLogs) {
    ChunkedList<int> list(5000, 1);
    const ChunkCheckpoint checkpoint(chunk_table(&list));
    for (std::size_t i = 0; i < list.size(); ++i) list.set(i, 2);
    chunk_table(&list) = checkpoint.table();
    EXPECT_EQ(list, ChunkedList<int>(5000, 1));
}

TEST(ChunkedList, ACopySharesWhatNeitherHasWritten) {
    ChunkedList<int> list(100'000);
    const ChunkedList<int> copy = list;
    list.set(5, 1);
    EXPECT_NE(&list[5], &copy[5]);
    EXPECT_EQ(&list[50'000], &copy[50'000]);
}

TEST(ChunkedList, ItsHashTellsOfEachPlace) {
    std::set<std::uint64_t> hashes;
    for (std::size_t i = 0; i < 3000; ++i) {
        ChunkedList<std::uint8_t> list(3000);
        list.set(i, 1);
        hashes.insert(hash_of(list));
    }
    EXPECT_EQ(hashes.size(), 3000U);
}

TEST(ChunkedList, ANanIsFoundAsItComesAndGoes) {
    ChunkedList<Padded> list(10'000);
    const auto search = [&] { return find_nan(type_of<ChunkedList<Padded>>(), &list, "cells"); };
    EXPECT_EQ(search(), std::nullopt);
    list.edit(7777, [](Padded& cell) { cell.heat = std::numeric_limits<float>::quiet_NaN(); });
    EXPECT_EQ(search(), "cells[7777].heat");
    list.set(7777, {});
    EXPECT_EQ(search(), std::nullopt);
}

TEST(ChunkedMisuse, SaysWhatToDo) {
    EXPECT_DEATH(static_cast<void>(ChunkedList<int>(3)[3]), "ChunkedList of 3 has no element 3");
    EXPECT_DEATH(ChunkedGrid<int>({4, 2}).set({4, 0}, 1), "cell \\(4, 0\\) is outside this 4 by 2");
    EXPECT_DEATH(ChunkedGrid<int>({30'000, 30'000}), "at most 1024 MiB");
    EXPECT_DEATH(static_cast<void>(hash_of(ChunkedList<std::optional<int>>())), "use a flag or an enum");
}

template <class T>
struct Mine {
    T tiles{};
    int gold = 0;
};

template <class To, class From>
Expected<Losses> reload(const From& from, To& to) {
    return unpack(pack(type_of<From>(), &from).value().bytes(), type_of<To>(), &to, "Mine");
}

template <class T>
void expect_stored_as_a_vector(std::size_t count) {
    Rng rng(count);
    Mine<std::vector<T>> plain{.gold = 5};
    while (plain.tiles.size() < count) plain.tiles.push_back(some<T>(rng));
    Mine<ChunkedList<T>> chunked;
    EXPECT_THAT(reload(plain, chunked).value(), IsEmpty());
    EXPECT_TRUE(std::ranges::equal(chunked.tiles, plain.tiles));
    EXPECT_TRUE(*flatten(type_of<decltype(chunked)>(), &chunked) == *flatten(type_of<decltype(plain)>(), &plain));

    Mine<std::vector<T>> back;
    EXPECT_THAT(reload(chunked, back).value(), IsEmpty());
    EXPECT_TRUE(back.tiles == plain.tiles);
    EXPECT_EQ(back.gold, 5);
}

TEST(ChunkedList, IsStoredAsAVectorIsSoAFieldMayChangeEitherWay) {
    for (const std::size_t count : {0, 1, 9, 1000, 300'001}) {
        expect_stored_as_a_vector<std::uint8_t>(count);
        expect_stored_as_a_vector<std::uint16_t>(count);
        expect_stored_as_a_vector<Padded>(count);
    }
}

TEST(ChunkedGrid, LoadsFromAListOfCellsByItsDeclaredWidthOrFromRows) {
    const Mine<std::vector<int>> flat{{1, 2, 3, 4, 5, 6}};
    Mine<std::vector<std::vector<short>>> rows{{{1, 2, 3}, {4, 5, 6}}};
    Mine<ChunkedGrid<int>> a{ChunkedGrid<int>({3, 9})};
    Mine<ChunkedGrid<int>> b;
    Mine<ChunkedGrid<int>> c;
    EXPECT_THAT(reload(flat, a).value(), IsEmpty());
    EXPECT_THAT(reload(rows, b).value(), IsEmpty());
    EXPECT_TRUE(from_document(to_document(type_of<decltype(rows)>(), &rows), type_of<decltype(c)>(), &c,
                              UnknownFields::refuse));
    for (const auto* mine : {&a, &b, &c}) {
        EXPECT_EQ(mine->tiles.size(), (Vec2i{3, 2}));
        EXPECT_THAT(mine->tiles, ElementsAre(1, 2, 3, 4, 5, 6));
    }

    Mine<ChunkedGrid<int>> unsized;
    EXPECT_THAT(reload(flat, unsized).value(), ElementsAre(HasSubstr("give the grid its width")));
    EXPECT_THAT(reload(Mine<std::vector<std::vector<int>>>{{{1}, {2, 3}}}, unsized).value(),
                ElementsAre(HasSubstr("Mine.tiles: had rows of different lengths")));
}

struct PatchedMine {
    static constexpr int saved_version = 1;

    ChunkedGrid<std::uint8_t> tiles{{3000, 1}};
    std::size_t counted = 0;

    void migrate(const SavedFields& old) { counted = old.get<std::vector<std::uint8_t>>("tiles").size(); }
};

TEST(LargeValues, AreMigratedThoughNoDocumentCouldHoldThem) {
    Mine<std::vector<std::uint8_t>> old{std::vector<std::uint8_t>(9'000'000, 3)};
    old.tiles.back() = 9;
    PatchedMine patched;
    ASSERT_TRUE(reload(old, patched));
    EXPECT_EQ(patched.counted, 9'000'000U);
    EXPECT_EQ(patched.tiles.size(), (Vec2i{3000, 3000}));
    EXPECT_EQ((patched.tiles[{2998, 2999}]), 3);
    EXPECT_EQ((patched.tiles[{2999, 2999}]), 9);
}

TEST(LargeValues, AreComparedByRanges) {
    Mine<ChunkedGrid<std::uint8_t>> mine{ChunkedGrid<std::uint8_t>({3000, 3000})};
    const auto document = [&] {
        return unpack_document(pack(type_of<decltype(mine)>(), &mine).value().bytes(), LongLists::summarised).value();
    };
    const Document before = document();
    mine.tiles.set({0, 2}, 1);
    mine.gold = 1;
    Differences found;
    diff(before, document(), "Mine", 5, found);
    EXPECT_THAT(found.lines, ElementsAre(testing::StartsWith("Mine.tiles.cells[4096 to 8191]: "), "Mine.gold: 0 != 1"));
}

TEST(LargeValues, AreOnlyCopiedByPackAndLaterWritesDoNotReachTheBytes) {
    Mine<std::pair<std::vector<int>, ChunkedList<int>>> mine{
        {std::vector<int>(100'000, 1), ChunkedList<int>(100'000, 2)}};
    const std::uint64_t hash = hash_of(mine);
    const Blob packed = pack(type_of<decltype(mine)>(), &mine).value();
    EXPECT_FALSE(packed.ready());
    mine.tiles.first[5] = 0;
    mine.tiles.second.set(5, 0);
    ASSERT_TRUE(unpack(packed.bytes(), type_of<decltype(mine)>(), &mine, ""));
    EXPECT_EQ(hash_of(mine), hash);
}

TEST(LargeValues, PastTheLimitAreRefusedWithTheirField) {
    Mine<ChunkedGrid<int>> mine{ChunkedGrid<int>({10'240, 7'680})};
    EXPECT_THAT(pack(type_of<decltype(mine)>(), &mine).error().message,
                testing::AllOf(HasSubstr("larger than the limit of 256 MiB"), HasSubstr(".tiles.cells takes 300 MiB")));
}

struct WiderCell {
    std::uint8_t kind = 0;
    int added = 4;
    float heat = 0;
    bool lit = false;
};

TEST(ChunkedList, ALaterBuildWorksOutItsHash) {
    Mine<ChunkedList<Padded>> old{ChunkedList<Padded>(1000)};
    old.tiles.set(999, {true, 2, 3});
    const Schema schema = Schema::of(type_of<decltype(old)>());
    const auto expect_same_hash = [&](auto today) {
        ASSERT_TRUE(reload(old, today));
        EXPECT_EQ(Projection(schema, schema.root(), type_of<decltype(today)>()).hash(&today).value, hash_of(old));
    };
    expect_same_hash(Mine<ChunkedList<Padded>>());
    expect_same_hash(Mine<ChunkedList<WiderCell>>());
    expect_same_hash(Mine<std::vector<Padded>>());
}

}  // namespace
}  // namespace chunked_test
