#pragma once

#include <cstdint>
#include <vector>

#include <rondo/physics/arcade/body.hpp>
#include <rondo/physics/rigid/rigid_shape.hpp>

namespace rondo {

namespace detail {
/// What the blend and the solver remember of a rigid body.
struct RigidTrail {
    Vec2 from{};               ///< Where its last move began.
    float turn = 0;            ///< How far it turned in that move.
    std::uint32_t tick = 0;    ///< `Step::count` of that move.
    Vec2 force{};              ///< For the next step.
    float torque = 0;          ///< Likewise.
    float rest = 0;            ///< Seconds for which it has been still; negative while it sleeps.
    std::uint32_t slot = 0;    ///< Its place in the `Contacts`,
    std::uint32_t serial = 0;  ///< if that has this number too.
    std::uint32_t place = 0;   ///< Its position in its vector at the last step, from 1.
    std::uint32_t tag = 0;     ///< What joints that were made since the last step know it by.
};
}  // namespace detail

/// A body that turns, rolls, sleeps and takes joints. Like a `Body`, it is a circle (give `radius`), a box (give
/// `size`), or a rounded box or a capsule (give both). Give `shape` for anything else. Write any field between steps.
struct RigidBody {
    Vec2 pos{};        ///< Where the origin of its shape is, in pixels.
    Vec2 vel{};        ///< Of its centre of mass, in pixels a second.
    float angle = 0;   ///< Radians clockwise. A step keeps it within half a turn of 0.
    float spin = 0;    ///< Radians a second.
    float radius = 0;  ///< With a `size`, it is added all round the box.
    Vec2 size{};       ///< Full width and height.
    BodyKind kind = BodyKind::dynamic;
    bool sensor = false;          ///< Its contacts are reported, and push nothing.
    bool one_way = false;         ///< Solid only to what lands on it from above.
    RigidShape shape{};           ///< Takes the place of `radius` and `size`.
    std::uint16_t layer = 1;      ///< As in `Body`.
    std::uint16_t mask = 0xffff;  ///< As in `Body`.
    float density = 0.01f;        ///< Mass for each square pixel: a box of 10 by 10 weighs as much as a default `Body`.
    float restitution = 0;        ///< From 0, no bounce, to 1, elastic. A pair uses the greater.
    float friction = 0.6f;        ///< 0 is ice, 1 rubber. Two rigid bodies use the root of the product.
    float rolling_resistance = 0;  ///< The slope, as a rise over a run, on which a round body stays at rest.
    float conveyor = 0;            ///< Pixels a second at which its surface runs clockwise round it.
    float drag = 0;                ///< About 63% of its speed goes in `1 / drag` seconds.
    float spin_drag = 0;           ///< Likewise, of its spin.
    float gravity_scale = 1;       ///< Its share of `ContactOptions::gravity`.
    bool can_turn = true;          ///< Whether anything but the game can change its spin.
    bool can_sleep = true;         ///< Whether it may be left out of steps while it is at rest.
    std::uint16_t unused = 0;      ///< Leaves no padding, so that it is hashed in one piece.

    detail::Sealed<RigidBody, detail::RigidTrail> trail{};

    /// Pushes its centre of mass during the next step: mass times pixels a second, each second.
    void apply_force(Vec2 force) { trail.value_.force += force; }
    /// Pushes at a point of the world during the next step.
    void apply_force(Vec2 force, Vec2 point);
    /// Turns it clockwise during the next step: force times pixels.
    void apply_torque(float torque) { trail.value_.torque += torque; }
    /// Changes a dynamic body's velocity at once, by `impulse / mass()`.
    void apply_impulse(Vec2 impulse) { apply_impulse(impulse, center_of_mass()); }
    /// Strikes a dynamic body at a point of the world.
    void apply_impulse(Vec2 impulse, Vec2 point);
    /// Changes a dynamic body's spin at once, by `impulse / inertia()`.
    void apply_spin_impulse(float impulse);
    /// Sets `vel` and `spin` so that this tick's step takes it there: for a kinematic body.
    void steer_to(const Step& step, Vec2 point, float radians);
    /// Jumps to `point`: it is not drawn on the way, and meets nothing there.
    void place(Vec2 point) {
        pos = trail.value_.from = point;
        trail.value_.turn = 0;
    }

    /// Whether it is at rest and left out of steps. A change to any of its fields wakes it.
    [[nodiscard]] bool asleep() const { return trail.value_.rest < 0; }
    /// Keeps it, and all that it touches, awake for half a second.
    void wake() { trail.value_.rest = 0; }

    /// Its area times its density.
    [[nodiscard]] float mass() const;
    /// Its resistance to turning about its centre of mass: mass times square pixels.
    [[nodiscard]] float inertia() const;
    /// In the world.
    [[nodiscard]] Vec2 center_of_mass() const;
    /// The velocity of the part of it that is at a point of the world.
    [[nodiscard]] Vec2 velocity_at(Vec2 point) const;
    /// Where a point of its shape is in the world.
    [[nodiscard]] Vec2 to_world(Vec2 local) const { return pos + local.rotated(angle); }
    /// The point of its shape that is at a point of the world.
    [[nodiscard]] Vec2 to_local(Vec2 point) const { return (point - pos).rotated(-angle); }
    /// The smallest upright rectangle around it.
    [[nodiscard]] Rect bounds() const;

    /// Where to draw it.
    [[nodiscard]] Vec2 at(const Blend& blend) const {
        const detail::RigidTrail& last = trail.value_;
        return last.tick != 0 && blend.shows(last.tick) ? mix(last.from, pos, blend.along(last.tick)) : pos;
    }
    /// The angle to draw it at.
    [[nodiscard]] float angle_at(const Blend& blend) const {
        const detail::RigidTrail& last = trail.value_;
        return last.tick != 0 && blend.shows(last.tick) ? angle - last.turn * (1 - blend.along(last.tick)) : angle;
    }
    /// Each convex piece as a polygon where it is drawn, for `c.polygon`. A segment has two points.
    [[nodiscard]] std::vector<std::vector<Vec2>> outlines(const Blend& blend) const;

    /// A fixed box that fills `area`.
    [[nodiscard]] static RigidBody wall(Rect area) {
        return {.pos = area.center(), .size = area.size(), .kind = BodyKind::fixed};
    }
};

namespace detail {
[[nodiscard]] bool shapes_touch(const RigidBody& a, const RigidBody& b);
[[nodiscard]] bool shapes_touch(const Body& a, const RigidBody& b);
[[nodiscard]] inline bool shapes_touch(const RigidBody& a, const Body& b) { return shapes_touch(b, a); }
}  // namespace detail

/// Whether a rigid body overlaps or touches another, or a `Body`, where they now are, whatever their layers.
template <class A, class B>
    requires requires(const A& a, const B& b) { detail::shapes_touch(a, b); }
[[nodiscard]] bool touching(const A& a, const B& b) {
    return detail::shapes_touch(a, b);
}

}  // namespace rondo
