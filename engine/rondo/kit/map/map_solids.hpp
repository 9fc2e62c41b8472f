#pragma once

#include <span>
#include <vector>

#include <rondo/physics/rigid/rigid_body.hpp>

// The true shapes of what is drawn on a map, for the cooker and for `MapObject::rigid_body`.
namespace rondo::detail {

/// A fixed box, circle or capsule as a rigid body.
[[nodiscard]] inline RigidBody solid_of(const Body& wall) {
    return {
        .pos = wall.pos, .radius = wall.radius, .size = wall.size, .kind = BodyKind::fixed, .one_way = wall.one_way};
}

/// Points round an ellipse or a capsule about the origin, within 0.1 px of it unless it is over 2,600 px across.
/// `across` and `down` are the sides of its box, and need not be square to each other.
[[nodiscard]] std::vector<Vec2> round_outline(Vec2 across, Vec2 down, bool capsule);

/// A filled polygon if the points make one, and otherwise the line round them.
[[nodiscard]] RigidShape filled_or_hollow(std::span<const Vec2> points);

}  // namespace rondo::detail
