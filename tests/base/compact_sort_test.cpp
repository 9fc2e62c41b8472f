#include <algorithm>
#include <utility>
#include <vector>

#include <gmock/gmock.h>

#include <rondo/base/containers/compact_sort.hpp>
#include <rondo/base/math/rng.hpp>

namespace {

TEST(CompactSort, LeavesAnyListAsTheLibrarysStableSortDoes) {
    using Item = std::pair<int, int>;
    rondo::Rng rng(1);
    for (int size = 0; size < 200; ++size) {
        std::vector<Item> items(size);
        for (int place = 0; place < size; ++place) items[place] = {rng.integer(0, 9), place};
        std::vector<Item> expected = items;
        std::ranges::stable_sort(expected, std::greater(), &Item::first);
        rondo::detail::compact_sort(items, std::greater(), &Item::first);
        ASSERT_EQ(items, expected);
    }
}

}  // namespace
