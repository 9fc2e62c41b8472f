#include <algorithm>

#include <rondo/physics/arcade/energy.hpp>

namespace rondo::detail {
namespace {

double wide_dot(Vec2 a, Vec2 b) { return double{a.x} * b.x + double{a.y} * b.y; }

// Adds to each velocity the multiple of its `direction` that brings `excess` nearest to 0, but takes off no more than
// `most` times it. `work` is what kinematic bodies do in adding it once. Gives the excess that is left.
double spend(std::span<const Account> bodies, Vec2 fall, double excess, double work, double most, auto direction) {
    double slope = -work;
    double curve = 0;
    for (const Account& body : bodies) {
        const Mover& mover = *body.mover;
        const Vec2 way = direction(body);
        const double mass = 1 / mover.inverse_mass;
        slope += mass * wide_dot(mover.vel + fall * (mover.gravity_scale / 2), way);
        curve += mass * wide_dot(way, way);
    }
    if (slope <= 0 || curve == 0) return excess;
    const double discriminant = slope * slope - 2 * curve * excess;
    const double best = discriminant > 0 ? -2 * excess / (slope + std::sqrt(discriminant)) : -slope / curve;
    const double amount = std::max(best, -most);
    for (const Account& body : bodies) body.mover->vel += direction(body) * static_cast<float>(amount);
    return discriminant > 0 && amount == best ? 0 : excess + amount * (slope + amount * curve / 2);
}

}  // namespace

// A velocity is that of the step's middle. The energy that free flight keeps exactly is that at its end.
double energy_gained(Vec2 vel, Vec2 change, Vec2 shift, Vec2 fall, float dt) {
    return wide_dot(vel + (change + fall) / 2, change) - wide_dot(fall, shift) / dt;
}

float limit_kinetic_energy(std::span<const Account> bodies, double work) {
    double slope = -work;
    double curve = 0;
    for (const Account& body : bodies) {
        const Vec2 change = body.mover->vel - body.rebound;
        const double mass = 1 / body.mover->inverse_mass;
        slope += mass * wide_dot(body.rebound, change);
        curve += mass * wide_dot(change, change);
    }
    if (curve == 0 || slope + curve / 2 <= 0) return 1;
    const auto share = static_cast<float>(std::max(0.0, -2 * slope / curve));
    for (const Account& body : bodies) body.mover->vel = mix(body.rebound, body.mover->vel, share);
    return share;
}

void pay_for_height(std::span<const Account> bodies, const Stage& stage, const SolverSettings& settings, double work,
                    Collision collision) {
    const Vec2 fall = settings.fall;
    double excess = -work;
    for (const Account& body : bodies) {
        const Mover& mover = *body.mover;
        const double gain =
            energy_gained(body.arrival, mover.vel - body.arrival, mover.shift, fall * mover.gravity_scale, settings.dt);
        excess += (stage.gain(body.number) + gain) / mover.inverse_mass;
    }

    // First from the bounces, and then from the speed at which they part. Neither slows a body along a surface.
    if (excess > 0 ? collision != Collision::inelastic : collision == Collision::elastic) {
        excess =
            spend(bodies, fall, excess, work, 1, [](const Account& body) { return body.mover->vel - body.arrival; });
    }
    if (excess > 0 && collision != Collision::inelastic) {
        excess = spend(bodies, fall, excess, 0, world_limit, [](const Account& body) { return body.mover->shift; });
    }
    // The rest comes from all the speed of those that were pushed. A body that only jumps off a heap keeps its own.
    if (excess > 0 && bodies.size() > 1) {
        spend(bodies, fall, excess, 0, 1, [](const Account& body) {
            const bool touched = body.mover->vel != body.arrival || body.mover->shift != Vec2{};
            return touched ? body.mover->vel : Vec2{};
        });
    }
}

}  // namespace rondo::detail
