#include <algorithm>

#include <rondo/base/prefetch.hpp>
#include <rondo/physics/rigid/step/joint_set.hpp>

namespace rondo::detail {
namespace {

std::string_view joint_problem(const JointRecord& joint) {
    const JointOptions& options = joint.options;
    if (!in_world(joint.anchors[0].point) || !in_world(joint.anchors[1].point) || !in_world(options.target) ||
        !in_world({options.rest, options.motor.speed}) || !in_world({joint.angle, 0}))
        return "make its points, target, rest and motor.speed finite";
    if (!(std::fabs(joint.axis.length_squared() - 1) < 0.01f)) return "give it an axis that is finite and not zero";
    if (!(options.limits.low <= options.limits.high && options.limits.low < world_limit &&
          options.limits.high > -world_limit))
        return "give it limits whose low is no more than their high";
    for (const float amount : {options.motor.force, options.spring.hertz, options.spring.damping, options.break_force,
                               options.break_torque}) {
        if (!(amount >= 0)) return "give it a motor.force, a spring and breaking forces of 0 or more";
    }
    return {};
}

// The last bit of a record's digest says that the joint has a problem.
std::uint32_t options_digest(const JointOptions& options) {
    const std::uint64_t sum = digest_of<40>(&options) + digest_of<8, 40>(&options.target);
    return static_cast<std::uint32_t>(sum ^ sum >> 32) << 3 | 4 | (options.collide ? 2 : 0);
}

}  // namespace

// A tag that no body has belongs to the body that was given another in its place.
void JointSet::claim_tags(BodySet& bodies) {
    const std::vector<std::uint32_t>& former = joints_->former_tags_;
    holders_.assign(former.size(), no_slot);
    if (former.empty()) return;
    const std::span slots = bodies.slots();
    for (std::uint32_t head = 0; head < slots.size(); ++head) {
        if (!bodies.members[head].body) continue;
        std::uint32_t& tag = unsealed(bodies.members[head].body->trail).tag;
        if (const std::uint32_t i = tag - joints_->used_tags_ - 1; i < holders_.size()) {
            if (holders_[i] == no_slot || slots[head].serial < slots[holders_[i]].serial) holders_[i] = head;
        }
        if (!slots[head].nameless) tag = 0;
    }
    for (std::size_t i = former.size(); i-- > 0;) {
        const std::uint32_t earlier = former[i] - joints_->used_tags_ - 1;
        if (earlier < i && holders_[earlier] == no_slot) holders_[earlier] = holders_[i];
    }
}

inline bool JointSet::find(JointAnchor& anchor, const BodySet& bodies, std::uint32_t& head) const {
    if (anchor.serial != 0) {
        head = bodies.find(anchor.slot, anchor.serial);
    } else if (anchor.slot == 0) {
        return true;
    } else if (const std::uint32_t i = anchor.slot - joints_->used_tags_ - 1; i < holders_.size()) {
        head = holders_[i];
        if (head != no_slot) anchor.serial = bodies.slots()[head].serial;
    }
    if (head != no_slot) anchor.slot = head;
    return head != no_slot;
}

void JointSet::end(std::uint32_t index, bool broke) {
    const JointReading& reading = record(index).reading;
    joints_->ended_.push_back({{index, joints_->places_.generation(index)}, (reading.a + reading.b) / 2, broke});
    joints_->places_.retire(index);
}

void JointSet::gather(Joints* joints, BodySet& bodies, bool new_tick) {
    joints_ = joints;
    lists_.clear();
    heads_.assign(joints ? joints->records_.size() : 0, {});
    broken_.assign(heads_.size(), 0);
    if (!joints) return;
    if (new_tick) joints->ended_.clear();
    claim_tags(bodies);
    if (!heads_.empty()) first_.assign(bodies.tags.size(), no_slot);

    const auto wake = [&](HeadPair heads) {
        for (const std::uint32_t head : {heads.a, heads.b}) {
            if (head != no_slot) bodies.wake(head);
        }
    };
    const auto find_both = [&](JointRecord& joint, HeadPair& heads) {
        const bool first = find(joint.anchors[0], bodies, heads.a);
        return find(joint.anchors[1], bodies, heads.b) && first && heads.a != heads.b;
    };
    for (std::uint32_t index = 0; index < heads_.size(); ++index) {
        for (std::size_t line = 0; line < sizeof(JointRecord); line += 64)
            prefetch(&record(index), 8 * sizeof(JointRecord) + line);
        if (!joints->places_.in_use(index)) continue;
        JointRecord& joint = record(index);
        HeadPair heads;
        if (!find_both(joint, heads)) {
            end(index, false);
            continue;
        }
        if (const std::uint32_t digest = options_digest(joint.options); digest != (joint.digest & ~1U)) {
            const std::string_view problem = joint_problem(joint);
            if (!problem.empty() && (joint.digest & 1) == 0)
                log_line("warning: joint {} is left out of physics: {}", index, problem);
            joint.digest = digest | (problem.empty() ? 0 : 1);
            wake(heads);
        }
        const unsigned a = heads.a == no_slot ? unsigned{PieceTag::present} : bodies.tags[heads.a].traits;
        const unsigned b = heads.b == no_slot ? unsigned{PieceTag::present} : bodies.tags[heads.b].traits;
        if (((a | b) & PieceTag::asleep) != 0 && ((a | b) & PieceTag::active) != 0) wake(heads);
        if ((joint.digest & 1) != 0 || (a & b & PieceTag::present) == 0) continue;

        heads_[index] = heads;
        const auto [low, high] = std::minmax(heads.a, heads.b);
        if (joint.options.collide || high == no_slot) continue;
        lists_.push_back({high, first_[low]});
        first_[low] = static_cast<std::uint32_t>(lists_.size() - 1);
    }
    for (const std::uint32_t index : joints->places_.retired()) {
        HeadPair heads;
        find_both(record(index), heads);
        wake(heads);
        record(index) = {};
    }
    joints->places_.settle();
    joints->used_tags_ += static_cast<std::uint32_t>(joints->former_tags_.size());
    joints->former_tags_.clear();
}

void JointSet::finish() {
    for (std::uint32_t index = 0; index < broken_.size(); ++index) {
        if (broken_[index]) end(index, true);
    }
}

}  // namespace rondo::detail
