#pragma once

#include <span>
#include <vector>

#include <rondo/physics/rigid/joints.hpp>
#include <rondo/physics/rigid/step/body_set.hpp>

namespace rondo::detail {

/// The two heads of a constraint. Either may be `no_slot`.
struct HeadPair {
    std::uint32_t a = no_slot;
    std::uint32_t b = no_slot;

    friend bool operator==(HeadPair, HeadPair) = default;
};

/// The joints of a step.
class JointSet {
public:
    /// Finds each joint's bodies, ends those that have lost one, and wakes those that the game has changed.
    void gather(Joints* joints, BodySet& bodies, bool new_tick);
    /// Ends those that the solver found to have broken.
    void finish();

    /// By record; both are `no_slot` if it is not to be solved, and one is for the world.
    [[nodiscard]] std::span<const HeadPair> heads() const { return heads_; }
    [[nodiscard]] JointRecord& record(std::uint32_t index) const { return joints_->records_[index]; }
    void mark_broken(std::uint32_t index) { broken_[index] = 1; }
    /// Whether a joint keeps two bodies from meeting. `a` is the lesser head.
    [[nodiscard]] bool parts(std::uint32_t a, std::uint32_t b) const {
        if (lists_.empty()) return false;
        for (std::uint32_t i = first_[a]; i != no_slot; i = lists_[i].next) {
            if (lists_[i].head == b) return true;
        }
        return false;
    }

private:
    struct Neighbour {
        std::uint32_t head;
        std::uint32_t next;
    };

    void claim_tags(BodySet& bodies);
    [[nodiscard]] bool find(JointAnchor& anchor, const BodySet& bodies, std::uint32_t& head) const;
    void end(std::uint32_t index, bool broke);

    Joints* joints_ = nullptr;
    std::vector<HeadPair> heads_;
    std::vector<std::uint8_t> broken_;
    std::vector<std::uint32_t> holders_;  // by new tag
    std::vector<std::uint32_t> first_;    // by head: its first neighbour among those after it
    std::vector<Neighbour> lists_;
};

}  // namespace rondo::detail
