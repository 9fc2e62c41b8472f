#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <rondo/physics/rigid/step/body_set.hpp>

namespace rondo::detail {

/// Sorts numbers by their digits. `spare` is scratch.
void sort_keys(std::vector<std::uint64_t>& keys, std::vector<std::uint64_t>& spare);

/// The roomy boxes of the pieces, in a packed Hilbert R-tree whose nodes have sixteen children. A piece that moves
/// keeps its leaf, and the tree is packed again once it is worn. What a search finds does not depend on its shape.
class PieceTree {
public:
    /// Takes in the new boxes and tags of these pieces, and drops those that now meet nothing.
    void update(const BodySet& bodies, std::span<const std::uint32_t> changed);
    /// Adds the pieces whose boxes overlap this one, and that have one of the layers and one of the lasting traits.
    void search(const Box& box, unsigned layers, unsigned traits, std::vector<std::uint32_t>& found) const {
        if (!nodes_.empty())
            rigid_kernels().search({nodes_.data(), first_leaf_, pieces_.data(), box, layers, traits << 16}, found);
    }

private:
    void pack(const BodySet& bodies);
    void set_lane(std::uint32_t node, std::uint32_t lane, const Box& box, std::uint32_t tags);
    void set_leaf(std::uint32_t place, const BodySet& bodies, std::uint32_t piece);
    void refit();

    std::vector<TreeNode> nodes_;
    std::uint32_t first_leaf_ = 0;
    std::vector<std::uint32_t> pieces_;  // by place among the leaves' lanes
    std::vector<std::uint32_t> places_;  // by piece
    std::vector<std::uint8_t> dirty_;    // by node
    std::size_t wear_ = 0;
    std::vector<std::uint64_t> keys_;
    std::vector<std::uint64_t> spare_;
};

}  // namespace rondo::detail
