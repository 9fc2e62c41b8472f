#pragma once

#include <span>
#include <vector>

#include <rondo/physics/rigid/step/piece_tree.hpp>

namespace rondo::detail {

/// The broad phase. It keeps each pair of pieces whose roomy boxes overlap, if they meet, one is active and one is a
/// mover. That is more than the step needs, which tests their exact boxes, so no result depends on how roomy they are.
class PairCache {
public:
    /// Follows the marks of the bodies, and clears them.
    void update(BodySet& bodies);
    /// In order.
    [[nodiscard]] std::span<const PairKey> pairs() const { return pairs_; }
    /// Those, with the pairs of movers and guests with tiles, and of guests with what is no mover. It invites the
    /// visitors that are near a guest.
    [[nodiscard]] std::span<const PairKey> with_tiles_and_guests(BodySet& bodies, std::vector<std::uint32_t>& guests);
    [[nodiscard]] const PieceTree& tree() const { return tree_; }

private:
    void find_fresh(const BodySet& bodies, std::span<const std::uint32_t> pieces, std::vector<PairKey>& fresh) const;

    PieceTree tree_;
    std::vector<PairKey> pairs_;
    std::vector<std::uint32_t> changed_;
    std::vector<Box> former_;  // by piece: the box whose pairs are known
    std::vector<std::vector<PairKey>> found_;
    std::vector<PairKey> fresh_;
    std::vector<PairKey> spare_;
};

/// Adds the tiles on these layers that a box meets as it moves. `swept` holds it all the way.
void add_tiles_along(const BodySet& bodies, const Box& swept, Vec2 travel, unsigned layers,
                     std::vector<std::uint32_t>& tiles);

}  // namespace rondo::detail
