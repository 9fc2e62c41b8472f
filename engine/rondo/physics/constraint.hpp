#pragma once

#include <cstdint>

#include <rondo/physics/shape.hpp>

// The arithmetic of one solid contact. Bounces are exchanged a pair at a time, which keeps energy and momentum exactly.
// What still closes after them is stopped by impulses that start from the last tick's, so that piles come to rest.
// Overlap is then pushed out of the positions alone, and adds no speed.
namespace rondo::detail {

/// A body as the solver changes it.
struct Mover {
    Vec2 vel{};
    Vec2 shift{};
    float lightness = 0;  ///< One over its mass; 0 if it cannot be pushed.
    float gravity_scale = 0;
};

/// Keeps `a` out of `b`. Each step that is repeated says whether it changed enough to be worth another pass.
struct Constraint {
    Vec2 normal{};
    float gap = 0;
    float mass = 0;
    float restitution = 0;
    float friction = 0;
    Vec2 support{};
    bool swept = false;
    float lift = 0;         ///< Speed that its first bounce owes it.
    float least_speed = 0;  ///< Apart, along the normal.
    float bounced = 0;
    float pushed = 0;

    /// A pair with a gap may go on closing as it was, and by that gap more.
    void allow_for_gap(const Mover& a, const Mover& b, float dt) {
        if (is_apart()) least_speed = lesser(0, dot(a.vel - b.vel, normal) - gap / dt);
    }

    /// Leaves half of the overlap that it began the step with for the next. In a heap, pushing all of it out at once
    /// only drives bodies deeper into others, and the heap boils.
    void ease(const Mover& a, const Mover& b, float dt) {
        const float before = greater(gap, gap - dot(a.vel - b.vel, normal) * dt);
        if (before < 0) gap -= before / 2;
    }

    /// A velocity is that of the step's middle, and a blow falls anywhere in the step. Under gravity the difference
    /// would cost each bounce some height. `fall` is what gravity adds to a velocity in the step.
    void allow_for_gravity(const Mover& a, const Mover& b, Vec2 fall, float dt) {
        const float gained = dot(fall, normal) * (b.gravity_scale - a.gravity_scale);
        const float closing = dot(b.vel - a.vel, normal);
        if (gained == 0 || restitution == 0 || closing <= 2 * std::fabs(gained)) return;
        const float at_end = closing + gained / 2;
        const float overshoot = swept ? 0 : -gap / dt;
        const float at_blow = std::sqrt(greater(0, at_end * at_end - 2 * gained * lesser(overshoot, closing)));
        lift = restitution * (at_blow - closing) + gained / 2;
    }

    /// Bounces a pair that closes faster than `least_blow`.
    bool bounce(Mover& a, Mover& b, float least_blow) {
        const float closing = dot(b.vel - a.vel, normal);
        if (restitution == 0 || is_apart() || closing <= least_blow) return false;
        const float impulse = ((1 + restitution) * closing + lift) * mass;
        lift = 0;
        a.vel += normal * (impulse * a.lightness);
        b.vel -= normal * (impulse * b.lightness);
        bounced += impulse;
        support = {};
        return closing > 1e-3f;
    }

    /// An elastic pair that has not finished bouncing goes on in the next tick, and does not lose its energy in this.
    /// So does any bouncy pair that has yet to touch.
    void postpone(const Mover& a, const Mover& b, float least_blow) {
        const float speed = dot(a.vel - b.vel, normal);
        const bool waits = restitution >= 1 || (restitution > 0 && is_apart());
        if (waits && speed < -least_blow) least_speed = lesser(least_speed, speed);
    }

    /// Applies the last tick's support again.
    void resume(Mover& a, Mover& b) const {
        if (support != Vec2{}) accelerate(a, b, support);
    }

    /// Stops it closing, and sliding as far as friction can.
    bool stop(Mover& a, Mover& b) {
        const Vec2 vel = a.vel - b.vel;
        const float along = greater(0, support.x + (least_speed - dot(vel, normal)) * mass);
        const float grip = friction * (along + bounced);
        const float across = support.y - dot(vel, normal.perpendicular()) * mass;
        const Vec2 wanted{along, lesser(greater(across, -grip), grip)};
        if (wanted == support) return false;
        const Vec2 more = wanted - support;
        accelerate(a, b, more);
        support = wanted;
        return std::fabs(more.x) + std::fabs(more.y) > mass * 1e-3f;
    }

    /// The bodies have already moved at their old speeds. Taking that back is the best first guess at parting them.
    void take_back(Mover& a, Mover& b, float dt) {
        if (swept || support == Vec2{}) return;
        pushed = support.x * dt;
        a.shift += in_world_axes(support) * (dt * a.lightness);
        b.shift -= in_world_axes(support) * (dt * b.lightness);
    }

    /// Pushes the overlap out.
    bool part(Mover& a, Mover& b) {
        const float more = greater(-pushed, -(gap + dot(a.shift - b.shift, normal)) * mass);
        a.shift += normal * (more * a.lightness);
        b.shift -= normal * (more * b.lightness);
        pushed += more;
        return std::fabs(more) > mass * (contact_skin / 16);
    }

    [[nodiscard]] bool is_apart() const { return gap > contact_skin && !swept; }
    [[nodiscard]] Vec2 in_world_axes(Vec2 amount) const {
        return normal * amount.x + normal.perpendicular() * amount.y;
    }
    void accelerate(Mover& a, Mover& b, Vec2 amount) const {
        a.vel += in_world_axes(amount) * a.lightness;
        b.vel -= in_world_axes(amount) * b.lightness;
    }
};

}  // namespace rondo::detail
