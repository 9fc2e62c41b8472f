#pragma once

#include <cstdint>
#include <span>

#include <rondo/physics/arcade/body_table.hpp>
#include <rondo/physics/arcade/contact_constraint.hpp>

// Contacts make no energy. An iterative solver does, so what it gives each set of bodies is weighed, and cut to what
// they came with and the work that kinematic bodies did on them.
namespace rondo::detail {

/// A dynamic body in the solver, with the velocities that it had earlier in the sub-step.
struct DynamicBody {
    SolverBody* motion = nullptr;
    std::uint32_t number = 0;  ///< In the `BodyTable`.
    Vec2 initial_vel{};        ///< Its velocity before any contact.
    Vec2 bounced_vel{};        ///< Its velocity after the bounces.
};

/// What a body gains for each unit of mass when `change` is added to its velocity and `shift` to its position. `fall`
/// is what gravity adds to its velocity in a step.
[[nodiscard]] double energy_gained(Vec2 vel, Vec2 change, Vec2 shift, Vec2 fall, float dt);

/// Scales down the change since each `bounced_vel`, and with it the `work` of kinematic bodies, until it adds no more
/// kinetic energy than that work. Gives the share that is left, from 0 to 1.
float limit_kinetic_energy(std::span<const DynamicBody> bodies, double work);

/// How a set of bodies met.
enum class Elasticity {
    inelastic,  ///< Nothing in it can bounce.
    bouncy,     ///< It may lose energy.
    elastic,    ///< It must lose none.
};

/// Pushing overlap out lifts bodies for nothing. This takes that energy from their speed, as far as they have any.
/// An elastic collision also gets back what it lost. Gives the excess that is left.
double balance_energy(std::span<const DynamicBody> bodies, const BodyTable& table, const SolverSettings& settings,
                      double work, Elasticity elasticity);

/// Pays for `excess` by leaving some overlap for a later step. Says whether it changed any shift.
bool withhold_lift(std::span<const DynamicBody> bodies, const SolverSettings& settings, double excess);

}  // namespace rondo::detail
