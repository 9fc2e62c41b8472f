#include <algorithm>
#include <bit>

#include <rondo/base/tick_watch.hpp>
#include <rondo/physics/collision/bounds_tree.hpp>
#include <rondo/physics/collision/shape.hpp>

namespace rondo::detail {

void BoundsTree::keep_first(std::size_t count) {
    std::erase_if(leaves_, [count](const Leaf& leaf) { return leaf.number >= count; });
    nodes_.clear();
}

void BoundsTree::build() {
    const Unwatched any_order_will_do;
    nodes_.resize(2 * std::bit_ceil(leaves_.size() / leaves_in_a_node + 1));
    split(0, 0, static_cast<std::uint32_t>(leaves_.size()));
}

// The tree's shape may differ between standard libraries. What a search finds does not depend on it.
void BoundsTree::split(std::size_t node, std::uint32_t begin, std::uint32_t end) {
    Bounds all = leaves_[begin].bounds;
    for (std::uint32_t i = begin + 1; i < end; ++i) {
        const auto& [low, high] = leaves_[i].bounds;
        all.low = {lesser(all.low.x, low.x), lesser(all.low.y, low.y)};
        all.high = {greater(all.high.x, high.x), greater(all.high.y, high.y)};
    }
    nodes_[node] = all;
    if (end - begin <= leaves_in_a_node) return;

    const auto axis = all.high.x - all.low.x > all.high.y - all.low.y ? &Vec2::x : &Vec2::y;
    const auto place = [&](const Leaf& leaf) { return leaf.bounds.low.*axis + leaf.bounds.high.*axis; };
    const std::uint32_t middle = begin + (end - begin) / 2;
    std::nth_element(leaves_.begin() + begin, leaves_.begin() + middle, leaves_.begin() + end,
                     [&](const Leaf& a, const Leaf& b) { return place(a) < place(b); });
    split(2 * node + 1, begin, middle);
    split(2 * node + 2, middle, end);
}

}  // namespace rondo::detail
