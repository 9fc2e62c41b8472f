#pragma once

#include <span>

#include <rondo/physics/arcade/fixed_pieces.hpp>
#include <rondo/physics/collision/bounds_tree.hpp>
#include <rondo/physics/rigid/body_form.hpp>

namespace rondo::detail {

/// Keeps the `FixedPieces` of a step's groups from one step to the next, for as long as no fixed rigid body changes.
class FixedSolids final : public FixedPieces {
public:
    void gather(const BodyGroups& groups);
    void pair(std::uint32_t number, const Proxy& proxy, std::uint32_t first, std::vector<PairKey>& pairs) override;
    /// The fixed bodies that were left out, in order.
    [[nodiscard]] std::span<const BodyId> invalid() const { return invalid_; }

private:
    struct Member {
        const RigidBody* body;
        BodyId id;
    };

    void rebuild();

    std::vector<RigidEntry> entries_;
    std::vector<Member> members_;
    std::uint64_t digest_ = 0;
    std::vector<ConvexHull> hulls_;
    std::vector<Body> stand_ins_;
    std::vector<BodyId> invalid_;
    BoundsTree tree_;
};

/// Adds rigid bodies that a step left out to `all`, and logs those that were not `known`.
void report_invalid_rigid(std::span<const BodyId> invalid, std::span<const BodyId> known, const BodyGroups& groups,
                          std::vector<BodyId>& all);

}  // namespace rondo::detail
