#include <algorithm>
#include <numeric>

#include <rondo/base/containers/compact_sort.hpp>

namespace rondo::detail {

void compact_sort(const SortedList& list) {
    if (list.size < 2) return;
    std::vector<std::size_t> sources(list.size);  // for each place, that of the item which belongs there
    std::iota(sources.begin(), sources.end(), std::size_t{0});
    std::ranges::stable_sort(sources, [&](std::size_t a, std::size_t b) { return list.less(list.context, a, b); });

    // Each cycle of the permutation is walked once.
    for (std::size_t first = 0; first < list.size; ++first) {
        std::size_t place = first;
        while (sources[place] != first) {
            list.swap(list.context, place, sources[place]);
            place = std::exchange(sources[place], place);
        }
        sources[place] = place;
    }
}

}  // namespace rondo::detail
