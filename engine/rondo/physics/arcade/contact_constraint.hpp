#pragma once

#include <cstdint>

#include <rondo/physics/arcade/body_contact.hpp>
#include <rondo/physics/collision/shape.hpp>

// The arithmetic of one solid contact. Bounces are exchanged a pair at a time, which keeps energy and momentum exactly.
// What still closes after them is stopped by impulses that start from the last tick's, so that piles come to rest.
// Overlap is then pushed out of the positions alone, and adds no speed.
namespace rondo::detail {

/// What a sub-step is solved with.
struct SolverSettings {
    float dt;
    Vec2 fall;         ///< What gravity adds to a velocity.
    float fall_speed;  ///< Its length.
    int iterations;

    /// Whether the step is long enough for a distance to be written as a speed.
    [[nodiscard]] bool moves() const { return dt > 1e-6f; }
    /// Among bodies whose gravity scales differ by `spread`, a slower approach is weight, and does not bounce.
    [[nodiscard]] float bounce_threshold(float spread) const { return 2 * fall_speed * spread; }
};

/// A body as the solver changes it.
struct SolverBody {
    Vec2 vel{};
    Vec2 shift{};
    float inverse_mass = 0;  ///< 0 if it cannot be pushed.
    float gravity_scale = 0;
};

/// Keeps `a` out of `b`. Each step that is repeated says whether it changed enough to be worth another pass.
struct ContactConstraint {
    Vec2 normal{};
    float gap = 0;
    float mass = 0;
    float restitution = 0;
    float friction = 0;
    Vec2 support{};
    bool swept = false;
    bool was_crushing = false;  ///< In the last step.
    bool crushing = false;
    float lift = 0;         ///< Speed that its first bounce owes it.
    float least_speed = 0;  ///< Apart, along the normal.
    float bounced = 0;
    float pushed = 0;

    /// A pair with a gap may go on closing as it was, and by that gap more.
    void speculate(const SolverBody& a, const SolverBody& b, float dt) {
        if (is_apart()) least_speed = lesser(0, dot(a.vel - b.vel, normal) - gap / dt);
    }

    /// Leaves a share of the overlap that it began the step with for the next. In a heap, pushing all of it out at once
    /// only drives bodies deeper into others, and the heap boils.
    void relax_overlap(const SolverBody& a, const SolverBody& b, float dt, float share = 0.5f) {
        const float before = greater(gap, gap - dot(a.vel - b.vel, normal) * dt);
        if (before < 0) gap -= before * share;
    }

    /// A velocity is that of the step's middle, and a blow falls anywhere in the step. Under gravity the difference
    /// would cost each bounce some height. `fall` is what gravity adds to a velocity in the step.
    void allow_for_gravity(const SolverBody& a, const SolverBody& b, Vec2 fall, float dt) {
        const float gained = dot(fall, normal) * (b.gravity_scale - a.gravity_scale);
        const float closing = dot(b.vel - a.vel, normal);
        if (gained == 0 || restitution == 0 || closing <= 2 * std::fabs(gained)) return;
        const float at_end = closing + gained / 2;
        const float overshoot = swept ? 0 : -gap / dt;
        const float at_blow = std::sqrt(greater(0, at_end * at_end - 2 * gained * lesser(overshoot, closing)));
        lift = restitution * (at_blow - closing) + gained / 2;
    }

    /// Bounces a pair that closes faster than `bounce_threshold`.
    bool bounce(SolverBody& a, SolverBody& b, float bounce_threshold) {
        const float closing = dot(b.vel - a.vel, normal);
        if (restitution == 0 || is_apart() || closing <= bounce_threshold) return false;
        const float impulse = ((1 + restitution) * closing + lift) * mass;
        lift = 0;
        a.vel += normal * (impulse * a.inverse_mass);
        b.vel -= normal * (impulse * b.inverse_mass);
        bounced += impulse;
        support = {};
        return closing > 1e-3f;
    }

    /// An elastic pair that has not finished bouncing goes on in the next tick, and does not lose its energy in this.
    /// So does any bouncy pair that has yet to touch.
    void postpone(const SolverBody& a, const SolverBody& b, float bounce_threshold) {
        const float speed = dot(a.vel - b.vel, normal);
        const bool waits = restitution >= 1 || (restitution > 0 && is_apart());
        if (waits && speed < -bounce_threshold) least_speed = lesser(least_speed, speed);
    }

    /// Applies the last tick's support again.
    void warm_start(SolverBody& a, SolverBody& b) const {
        if (support != Vec2{}) accelerate(a, b, support);
    }

    /// Stops it closing, and sliding as far as friction can.
    bool solve_velocity(SolverBody& a, SolverBody& b) {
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
    void warm_start_position(SolverBody& a, SolverBody& b, float dt) {
        if (swept || support == Vec2{}) return;
        pushed = support.x * dt;
        a.shift += in_world_axes(support) * (dt * a.inverse_mass);
        b.shift -= in_world_axes(support) * (dt * b.inverse_mass);
    }

    /// Pushes the overlap out, and gives how much more that took, in mass times pixels.
    float push(SolverBody& a, SolverBody& b) {
        const float more = greater(-pushed, overlap(a, b) * mass);
        a.shift += normal * (more * a.inverse_mass);
        b.shift -= normal * (more * b.inverse_mass);
        pushed += more;
        return more;
    }
    /// The same, as a step to repeat.
    bool solve_position(SolverBody& a, SolverBody& b) { return std::fabs(push(a, b)) > mass * (contact_skin / 16); }

    /// Reports the outcome. The next tick starts from the share `carried` of its support.
    void record(BodyContact& contact, float carried = 1) const {
        contact.impulse = bounced + support.x;
        // A blow is not repeated, so the next tick must not start from it.
        if (bounced == 0) contact.support = support * carried;
        if (crushing) contact.support = BodyContact::no_room;
    }

    /// The energy that a side which cannot be pushed has put into the other.
    [[nodiscard]] double work(const SolverBody& a, const SolverBody& b, bool with_bounces) const {
        const Vec2 vel = b.inverse_mass == 0 ? b.vel : a.inverse_mass == 0 ? -a.vel : Vec2{};
        const double along = with_bounces ? support.x + bounced : support.x;
        return along * dot(vel, normal) + double{support.y} * dot(vel, normal.perpendicular());
    }
    [[nodiscard]] float overlap(const SolverBody& a, const SolverBody& b) const {
        return -(gap + dot(a.shift - b.shift, normal));
    }
    [[nodiscard]] bool is_elastic() const { return restitution == 1 && friction == 0; }
    [[nodiscard]] bool is_apart() const { return gap > contact_skin && !swept; }
    [[nodiscard]] Vec2 in_world_axes(Vec2 amount) const {
        return normal * amount.x + normal.perpendicular() * amount.y;
    }
    void accelerate(SolverBody& a, SolverBody& b, Vec2 amount) const {
        a.vel += in_world_axes(amount) * a.inverse_mass;
        b.vel -= in_world_axes(amount) * b.inverse_mass;
    }
};

}  // namespace rondo::detail
