#pragma once

#include <span>
#include <vector>

#include <rondo/physics/rigid/step/joint_set.hpp>
#include <rondo/physics/rigid/step/pair_tester.hpp>

namespace rondo::detail {

/// Turns pairs into the contacts of a step, and at its end puts those in the state. In between they lie in blocks, each
/// of which one thread fills from its start.
class NarrowPhase {
public:
    static constexpr std::uint32_t block_size = 512;
    struct Block {
        std::uint32_t count = 0;
        std::uint32_t place = 0;   ///< In the state.
        std::uint32_t linked = 0;  ///< Its count when its links were last written.
        bool relinked = false;     ///< Whether its links differ from the last step's.
        bool any_sensor = false;
        std::vector<RigidContact> lost;  ///< Those that touched, and whose pieces are now far apart.
    };

    /// Finds the manifolds of solid pairs, and the forces that they had in the last step.
    void run(std::span<const PairKey> pairs, const BodySet& bodies, const PieceTree& tree, const JointSet& joints,
             const RigidState& state, const StepTime& time);
    /// Once the bodies have moved, finds which other pairs touched, and stores all.
    void finish(const BodySet& bodies, const PieceTree& tree, RigidState& state, const StepTime& time);

    [[nodiscard]] std::span<const Block> blocks() const { return std::span(blocks_).first(used_); }
    [[nodiscard]] RigidContact* contacts() { return contacts_.data(); }
    /// Counts the steps in which any link has changed.
    [[nodiscard]] std::uint64_t version() const { return version_; }
    /// For each contact, its heads that are solved.
    [[nodiscard]] std::span<const HeadPair> links() const { return links_; }

private:
    [[nodiscard]] static std::uint32_t collide(std::span<const PairKey> pairs, const BodySet& bodies,
                                               PairTester& tester, const JointSet& joints, RigidContact* out);
    void carry_over(std::uint32_t number, std::span<const RigidContact> earlier, const BodySet& bodies, bool new_tick);

    std::vector<Block> blocks_;
    std::size_t used_ = 0;
    std::uint64_t version_ = 0;
    std::vector<RigidContact> contacts_;
    std::vector<HeadPair> links_;
    std::vector<RigidContact> lingering_;
};

}  // namespace rondo::detail
