#include <algorithm>

#include <rondo/physics/arcade/energy.hpp>

namespace rondo::detail {
namespace {

double wide_dot(Vec2 a, Vec2 b) { return double{a.x} * b.x + double{a.y} * b.y; }

// Adds to each velocity the multiple of its `direction` that brings `excess` nearest to 0, but takes off no more than
// `most` times it. `work` is what kinematic bodies do in adding it once. Gives the excess that is left.
double adjust_along(std::span<const DynamicBody> bodies, Vec2 fall, double excess, double work, double most,
                    auto direction) {
    double slope = -work;
    double curve = 0;
    for (const DynamicBody& body : bodies) {
        const SolverBody& motion = *body.motion;
        const Vec2 way = direction(body);
        const double mass = 1 / motion.inverse_mass;
        slope += mass * wide_dot(motion.vel + fall * (motion.gravity_scale / 2), way);
        curve += mass * wide_dot(way, way);
    }
    if (slope <= 0 || curve == 0) return excess;
    const double discriminant = slope * slope - 2 * curve * excess;
    const double best = discriminant > 0 ? -2 * excess / (slope + std::sqrt(discriminant)) : -slope / curve;
    const double amount = std::max(best, -most);
    for (const DynamicBody& body : bodies) body.motion->vel += direction(body) * static_cast<float>(amount);
    return discriminant > 0 && amount == best ? 0 : excess + amount * (slope + amount * curve / 2);
}

}  // namespace

// A velocity is that of the step's middle. The energy that free flight keeps exactly is that at its end.
double energy_gained(Vec2 vel, Vec2 change, Vec2 shift, Vec2 fall, float dt) {
    return wide_dot(vel + (change + fall) / 2, change) - wide_dot(fall, shift) / dt;
}

float limit_kinetic_energy(std::span<const DynamicBody> bodies, double work) {
    double slope = -work;
    double curve = 0;
    for (const DynamicBody& body : bodies) {
        const Vec2 change = body.motion->vel - body.bounced_vel;
        const double mass = 1 / body.motion->inverse_mass;
        slope += mass * wide_dot(body.bounced_vel, change);
        curve += mass * wide_dot(change, change);
    }
    if (curve == 0 || slope + curve / 2 <= 0) return 1;
    const auto share = static_cast<float>(std::max(0.0, -2 * slope / curve));
    for (const DynamicBody& body : bodies) body.motion->vel = mix(body.bounced_vel, body.motion->vel, share);
    return share;
}

double balance_energy(std::span<const DynamicBody> bodies, const BodyTable& table, const SolverSettings& settings,
                      double work, Elasticity elasticity) {
    const Vec2 fall = settings.fall;
    double excess = -work;
    for (const DynamicBody& body : bodies) {
        const SolverBody& motion = *body.motion;
        const double gain = energy_gained(body.initial_vel, motion.vel - body.initial_vel, motion.shift,
                                          fall * motion.gravity_scale, settings.dt);
        excess += (table.gain(body.number) + gain) / motion.inverse_mass;
    }

    // First from the bounces, and then from the speed at which they part. Neither slows a body along a surface.
    if (excess > 0 ? elasticity != Elasticity::inelastic : elasticity == Elasticity::elastic) {
        excess = adjust_along(bodies, fall, excess, work, 1,
                              [](const DynamicBody& body) { return body.motion->vel - body.initial_vel; });
    }
    if (excess > 0 && elasticity != Elasticity::inelastic) {
        excess = adjust_along(bodies, fall, excess, 0, world_limit,
                              [](const DynamicBody& body) { return body.motion->shift; });
    }
    // The rest comes from all the speed of those that were pushed. A body that only jumps off a heap keeps its own.
    if (excess > 0 && bodies.size() > 1) {
        excess = adjust_along(bodies, fall, excess, 0, 1, [](const DynamicBody& body) {
            const bool touched = body.motion->vel != body.initial_vel || body.motion->shift != Vec2{};
            return touched ? body.motion->vel : Vec2{};
        });
    }
    return excess;
}

bool withhold_lift(std::span<const DynamicBody> bodies, const SolverSettings& settings, double excess) {
    // Overlap that nothing can pay for, such as the game's own, must still leave in the end.
    constexpr double least_share = 1.0 / 16;
    double lift = 0;
    for (const DynamicBody& body : bodies) {
        const SolverBody& motion = *body.motion;
        lift += energy_gained({}, {}, motion.shift, settings.fall * motion.gravity_scale, settings.dt) /
                motion.inverse_mass;
    }
    if (lift <= 0) return false;
    const auto share = static_cast<float>(std::max(least_share, 1 - excess / lift));
    for (const DynamicBody& body : bodies) body.motion->shift *= share;
    return true;
}

}  // namespace rondo::detail
