#pragma once

#include <string_view>

#include <rondo/physics/rigid/convex.hpp>
#include <rondo/physics/rigid/digest.hpp>
#include <rondo/physics/rigid/rigid_body.hpp>

// What follows from a rigid body's shape and material.
namespace rondo::detail {

inline constexpr float largest_shape = 1e7f;  ///< Pixels from its origin.
inline constexpr float fastest = 1e6f;        ///< Pixels a second.

[[nodiscard]] ShapePiece piece_of(const Convex& convex, float weight = 1);

/// Calls `visit(piece)` on each, about the body's origin. A body with no extent at all has none.
void each_piece(const RigidBody& body, auto&& visit) {
    for (const ShapePiece& piece : body.shape.pieces()) visit(piece);
    if (!body.shape.empty() || body.radius + body.size.x + body.size.y == 0) return;
    const Vec2 half = body.size * 0.5f;
    visit(ShapePiece{convex_of(half, body.radius), {}, body.radius + lesser(half.x, half.y)});
}

struct MassProperties {
    float mass = 0;
    float inertia = 0;  ///< About `center`.
    Vec2 center{};      ///< In the body's shape.
};
[[nodiscard]] MassProperties mass_of(const RigidBody& body);

/// Why its shape or material cannot be used, and the remedy; or nothing.
[[nodiscard]] std::string_view form_problem(const RigidBody& body);
/// Whether its place, velocity and forces are finite and within the world.
[[nodiscard]] inline bool has_sound_motion(const RigidBody& body) {
    const RigidTrail& trail = unsealed(body.trail);
    return std::fabs(body.pos.x) + std::fabs(body.pos.y) + std::fabs(body.vel.x) + std::fabs(body.vel.y) +
                   std::fabs(body.angle) + std::fabs(body.spin) <
               world_limit / 2 &&
           std::fabs(trail.force.x) + std::fabs(trail.force.y) + std::fabs(trail.torque) < 1e30f;
}
/// Why it is left out of a step, and the remedy; or nothing.
[[nodiscard]] std::string_view problem_of(const RigidBody& body);

/// Of all that is not its motion.
[[nodiscard]] inline std::uint64_t form_digest(const RigidBody& body) {
    return digest_of<16>(&body.radius) + digest_of<40, 16>(&body.layer) + body.shape.digest();
}
/// Of its place, velocity and forces, and whether it has been woken.
[[nodiscard]] inline std::uint64_t motion_digest(const RigidBody& body) {
    return digest_of<24, 56>(&body.pos) + digest_of<16, 80>(&unsealed(body.trail).force);
}

}  // namespace rondo::detail
