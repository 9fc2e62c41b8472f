#pragma once

#include <span>
#include <vector>

#include <rondo/physics/rigid/step/narrow_phase.hpp>

namespace rondo::detail {

/// Each stiffness is in swings for each sub-step, so that more sub-steps make all firmer.
inline constexpr float contact_stiffness = 0.16f;

/// The pixels by which a contact or a joint of a body may give under its load.
[[nodiscard]] constexpr float tolerated_sag(float thickness) { return clamped(thickness * 0.03f, 0.05f, 0.5f); }

/// Bodies that push each other, and so are solved, and sleep, together. No result depends on another island's.
struct RigidIsland {
    /// Where its share of a list begins and ends.
    struct Run {
        std::uint32_t begin = 0;
        std::uint32_t end = 0;

        [[nodiscard]] std::uint32_t size() const { return end - begin; }
    };
    /// With more constraints than this, its load is judged by their mean, and not by the worst.
    static constexpr std::uint32_t large = 2048;

    /// A level's worth of firmness. A strain sets the firmness at once, and without one it falls by 1 in a step, so
    /// that a heap that rebounds is as firm when it comes down again.
    static constexpr int steps_a_level = 50;

    Run bodies, contacts, joints;
    float lightest = 0;  ///< Inverse masses.
    float heaviest = 1e30f;
    float top = 1e30f;  ///< Of its bodies' centres, along gravity and times its strength.
    float bottom = -1e30f;
    float total_thickness = 0;
    int firmness = 0;
    std::uint32_t total_firmness = 0;
    int level = 0;  ///< How many times its sub-steps are doubled.
    bool slept = false;

    [[nodiscard]] std::uint32_t constraints() const { return contacts.size() + joints.size(); }
    /// Whether its joints, if it has any, are few beside its contacts.
    [[nodiscard]] bool mostly_contacts() const { return contacts.size() >= 8 * joints.size(); }
    /// Islands of one kind can be solved side by side.
    [[nodiscard]] int kind() const { return 2 * level + (mostly_contacts() ? 0 : 1); }
    /// A small island can afford more.
    [[nodiscard]] int highest_level() const {
        return constraints() == 0       ? 0
               : constraints() <= 256   ? 4
               : constraints() <= 1024  ? 3
               : joints.size() <= large ? 2
                                        : 1;
    }
};

/// Finds the islands of a step, and deals them into batches that fit in a core's cache.
class RigidIslands {
public:
    std::vector<RigidIsland> islands;
    /// Heads, and the numbers of contacts and joints, island by island and in order within each.
    std::vector<std::uint32_t> bodies, contacts, joints;
    std::vector<std::uint32_t> places;      ///< By head: where it is in `bodies`.
    std::vector<RigidIsland::Run> batches;  ///< Of islands.

    void find(const BodySet& set, const NarrowPhase& narrow, const JointSet& joint_set, const StepTime& time);

private:
    [[nodiscard]] std::uint32_t root(std::uint32_t head);
    void lay_out(const StepTime& time);
    [[nodiscard]] bool levels_hold(const BodySet& set, const StepTime& time);

    std::vector<std::uint32_t> parents_;  // by head; later its island
    std::vector<HeadPair> joint_links_;
    std::vector<RigidIsland> found_;
    // What the islands were found from.
    std::uint64_t version_ = 0;
    std::vector<std::uint32_t> solved_;
};

}  // namespace rondo::detail
