#include <algorithm>

#include <rondo/physics/rigid/joints.hpp>

namespace rondo {

JointId Joints::add(JointKind kind, JointSide a, JointSide b, Vec2 on_a, Vec2 on_b, Vec2 axis,
                    const JointOptions& options) {
    RONDO_ASSERT(a.body != b.body,
                 "a joint needs two different sides; give it two bodies, or one and {{}} for the world");
    const auto anchor = [&](RigidBody* body, Vec2 point) -> detail::JointAnchor {
        if (!body) return {.point = point};
        std::uint32_t& tag = detail::unsealed(body->trail).tag;
        former_tags_.push_back(tag);
        tag = used_tags_ + static_cast<std::uint32_t>(former_tags_.size());
        return {.slot = tag, .point = body->to_local(point)};
    };
    const float angle_a = a.body ? a.body->angle : 0;
    detail::JointRecord record{
        .options = options,
        .reading = {kind, on_a, on_b, kind == JointKind::distance ? rondo::distance(on_a, on_b) : 0},
        .anchors = {anchor(a.body, on_a), anchor(b.body, on_b)},
        .axis = axis.normalized().rotated(-angle_a),
        .angle = (b.body ? b.body->angle : 0) - angle_a};
    if (kind == JointKind::distance && options.rest == 0) record.options.rest = record.reading.position;

    const std::uint32_t index = places_.take();
    if (index == records_.size()) records_.emplace_back();
    records_[index] = record;
    return {index, places_.generation(index)};
}

JointId Joints::revolute(JointSide a, JointSide b, Vec2 point, const JointOptions& options) {
    return add(JointKind::revolute, a, b, point, point, {1, 0}, options);
}

JointId Joints::prismatic(JointSide a, JointSide b, Vec2 point, Vec2 axis, const JointOptions& options) {
    return add(JointKind::prismatic, a, b, point, point, axis, options);
}

JointId Joints::distance(JointSide a, JointSide b, Vec2 on_a, Vec2 on_b, const JointOptions& options) {
    return add(JointKind::distance, a, b, on_a, on_b, {1, 0}, options);
}

JointId Joints::weld(JointSide a, JointSide b, Vec2 point, const JointOptions& options) {
    return add(JointKind::weld, a, b, point, point, {1, 0}, options);
}

JointId Joints::wheel(JointSide chassis, RigidBody& wheel, Vec2 axis, const JointOptions& options) {
    return add(JointKind::wheel, chassis, wheel, wheel.pos, wheel.pos, axis, options);
}

JointId Joints::drag(RigidBody& body, Vec2 point, const JointOptions& options) {
    JointOptions whole = options;
    whole.target = point;
    if (whole.spring.hertz == 0) whole.spring.hertz = 5;
    if (whole.motor.force == 0) whole.motor.force = 30'000 * body.mass();
    return add(JointKind::drag, {}, body, point, point, {1, 0}, whole);
}

// The record stays until the next step, which wakes its bodies.
bool Joints::remove(JointId id) {
    if (!contains(id)) return false;
    places_.retire(id.index);
    return true;
}

std::uint32_t Joints::checked(JointId id) const {
    RONDO_ASSERT(contains(id), "this joint has ended; ask contains(id) first, or use find(id), which gives null");
    return id.index;
}

// Each step checks the numbers and the anchors of a joint, since the game may write them too.
bool Joints::well_formed() const {
    return records_.size() == places_.end() && std::ranges::all_of(records_, [](const detail::JointRecord& record) {
               return record.reading.kind <= JointKind::drag;
           });
}

}  // namespace rondo
