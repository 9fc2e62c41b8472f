#include <memory>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <rondo/base/containers/pool.hpp>

namespace {

using namespace rondo;
using testing::ElementsAre;

std::vector<int> values_of(const Pool<int>& pool) {
    std::vector<int> values;
    for (const int value : pool) values.push_back(value);
    return values;
}

TEST(Pool, AnOldIdDoesNotFindTheSlotsNewOwner) {
    Pool<int> pool;
    const Id<int> old = pool.add(1);
    pool.remove(old);
    pool.settle();
    const Id<int> newcomer = pool.add(2);

    EXPECT_EQ(newcomer.index, old.index);
    EXPECT_EQ(pool.find(old), nullptr);
    EXPECT_EQ(pool.find({}), nullptr);
    EXPECT_FALSE(pool.remove(old));
    EXPECT_EQ(pool[newcomer], 2);
    EXPECT_DEATH(static_cast<void>(pool[old]), "use find");
}

TEST(Pool, ARemovedValueLeavesQueriesAtOnceButStaysReadable) {
    Pool<std::string> pool;
    const auto id = pool.add("long enough to be kept on the heap");
    const std::string& value = pool[id];

    EXPECT_TRUE(pool.remove(id));
    EXPECT_FALSE(pool.remove(id));
    EXPECT_TRUE(pool.empty());
    EXPECT_NE(pool.add("other").index, id.index);
    EXPECT_EQ(value, "long enough to be kept on the heap");
}

TEST(Pool, AddingMovesNothingEvenInACopy) {
    Pool<int> original;
    const Id<int> first = original.add(7);
    Pool<int> copy = original;
    const int* address = copy.find(first);
    for (int i = 0; i < 1000; ++i) copy.add(i);

    EXPECT_EQ(copy.find(first), address);
    EXPECT_EQ(copy.size(), 1001);
    EXPECT_EQ(original.size(), 1);
}

TEST(Pool, ACopyHoldsEachValueOnceWhateverItHeldBefore) {
    const auto token = std::make_shared<int>();
    const auto pool_of = [&](int count) {
        Pool<std::shared_ptr<int>> pool;
        for (int i = 0; i < count; ++i) pool.add(token);
        return pool;
    };
    for (const int before : {0, 1, 128, 129, 300}) {
        for (const int after : {0, 1, 128, 129, 300}) {
            auto copy = pool_of(before);
            const auto original = pool_of(after);
            copy = original;
            copy.add(token);
            EXPECT_EQ(token.use_count(), 1 + 2 * after + 1) << before << " to " << after;
        }
    }
    EXPECT_EQ(token.use_count(), 1);
}

TEST(Pool, ValuesMayBeAlignedOrImpossibleToCopy) {
    struct alignas(64) Wide {
        std::vector<std::unique_ptr<int>> owned;
    };
    Pool<Wide> pool;
    for (int i = 0; i < 300; ++i) pool.add({});
    const Pool<Wide> moved = std::move(pool);
    EXPECT_EQ(moved.size(), 300);
    for (const Wide& wide : moved) EXPECT_EQ(reinterpret_cast<std::uintptr_t>(&wide) % 64, 0U);
}

TEST(Pool, ALoopSurvivesAddingAndRemoving) {
    Pool<int> pool;
    pool.add(1);
    const Id<int> second = pool.add(2);
    pool.add(3);
    std::vector<int> seen;
    for (const int value : pool) {
        seen.push_back(value);
        pool.remove(second);
        pool.add(value * 10);
    }
    EXPECT_THAT(seen, ElementsAre(1, 3));
    EXPECT_THAT(values_of(pool), ElementsAre(1, 3, 10, 30));
}

TEST(Pool, EachSettledPassesOverNewcomers) {
    Pool<int> pool;
    pool.add(1);
    pool.settle();
    pool.add(2);
    pool.each_settled([](int& value) { value += 100; });
    EXPECT_THAT(values_of(pool), ElementsAre(101, 2));

    pool.remove_if([](int value) { return value > 100; });
    EXPECT_THAT(values_of(pool), ElementsAre(2));
}

}  // namespace
