#pragma once

#include <cstddef>
#include <functional>
#include <utility>
#include <vector>

namespace rondo::detail {

/// A list of any type, as a sort sees it.
struct SortedList {
    std::size_t size;
    void* context;
    bool (*less)(void* context, std::size_t a, std::size_t b);
    void (*swap)(void* context, std::size_t a, std::size_t b);
};

void compact_sort(const SortedList& list);

/// As `std::ranges::stable_sort`, for short or seldom sorted lists. It is slower, but all callers share one copy of the
/// algorithm, of which a page would download several kilobytes for each.
template <class T, class Less = std::ranges::less, class Key = std::identity>
void compact_sort(std::vector<T>& items, Less less = {}, Key key = {}) {
    struct Context {
        std::vector<T>& items;
        Less less;
        Key key;
    } context{items, less, key};
    compact_sort({.size = items.size(),
                  .context = &context,
                  .less = [](void* given, std::size_t a, std::size_t b) -> bool {
                      auto& c = *static_cast<Context*>(given);
                      return c.less(std::invoke(c.key, c.items[a]), std::invoke(c.key, c.items[b]));
                  },
                  .swap =
                      [](void* given, std::size_t a, std::size_t b) {
                          auto& c = *static_cast<Context*>(given);
                          std::swap(c.items[a], c.items[b]);
                      }});
}

}  // namespace rondo::detail
