#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include <rondo/base/math/vec2.hpp>

namespace rondo::detail {

/// A box by its corners, so that joining two loses nothing to rounding.
struct Bounds {
    Vec2 low{};
    Vec2 high{};
};

/// Numbered boxes to search. The first few searches scan them all; the tree is built once it is likely to pay.
class BoundsTree {
public:
    /// Adds the next number's box. Add all before searching.
    void add(Bounds bounds) { leaves_.push_back({bounds, static_cast<std::uint32_t>(leaves_.size())}); }
    /// Drops all but the first `count` numbers, after which more may be added.
    void keep_first(std::size_t count);

    /// Calls `visit(number, key)` on each box whose `key_of(bounds)` is at most `limit`, which `visit` may lower. A box
    /// must never have a greater key than one inside it. The order is not fixed.
    void search(const float& limit, auto&& key_of, auto&& visit) {
        if (nodes_.empty() && leaves_.size() > most_to_scan && ++scans_ > scans_before_building) build();
        descend(0, 0, static_cast<std::uint32_t>(leaves_.size()), limit, key_of, visit);
    }

private:
    static constexpr std::uint32_t leaves_in_a_node = 8;
    static constexpr std::size_t most_to_scan = 32;
    static constexpr int scans_before_building = 24;

    struct Leaf {
        Bounds bounds;
        std::uint32_t number;
    };

    void build();
    void split(std::size_t node, std::uint32_t begin, std::uint32_t end);

    void descend(std::size_t node, std::uint32_t begin, std::uint32_t end, const float& limit, auto& key_of,
                 auto& visit) const {
        if (nodes_.empty() || end - begin <= leaves_in_a_node) {
            for (std::uint32_t i = begin; i < end; ++i) {
                if (const float key = key_of(leaves_[i].bounds); key <= limit) visit(leaves_[i].number, key);
            }
            return;
        }
        struct Child {
            float key;
            std::size_t node;
            std::uint32_t begin, end;
        };
        const std::uint32_t middle = begin + (end - begin) / 2;
        Child first{key_of(nodes_[2 * node + 1]), 2 * node + 1, begin, middle};
        Child second{key_of(nodes_[2 * node + 2]), 2 * node + 2, middle, end};
        if (second.key < first.key) std::swap(first, second);
        if (first.key <= limit) descend(first.node, first.begin, first.end, limit, key_of, visit);
        if (second.key <= limit) descend(second.node, second.begin, second.end, limit, key_of, visit);
    }

    std::vector<Leaf> leaves_;
    std::vector<Bounds> nodes_;  // node n has the halves 2n + 1 and 2n + 2
    int scans_ = 0;
};

}  // namespace rondo::detail
