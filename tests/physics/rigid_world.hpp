#pragma once

#include <vector>

#include "physics/stepper.hpp"

namespace test {

/// Rigid bodies under a platformer's gravity. References to them last, since room is kept for them.
struct RigidWorld : Stepper {
    std::vector<rondo::RigidBody> bodies;
    std::vector<rondo::Body> plain;
    rondo::Joints joints;
    rondo::TileGrid tiles;

    explicit RigidWorld(rondo::Vec2 gravity = {0, 900}) {
        contacts.options.gravity = gravity;
        bodies.reserve(6000);
        plain.reserve(200);
    }

    rondo::RigidBody& add(rondo::RigidBody body) { return bodies.emplace_back(std::move(body)); }
    /// A wide floor whose top is at y = 0.
    rondo::RigidBody& add_floor() { return add(rondo::RigidBody::wall({-5000, 0, 10'000, 50})); }
    rondo::RigidBody& add_fixed(rondo::RigidShape shape) {
        return add({.kind = rondo::BodyKind::fixed, .shape = std::move(shape)});
    }

    rondo::ContactView tick() { return step(bodies, plain, joints, tiles); }
    void tick(int ticks) { run(ticks, bodies, plain, joints, tiles); }
    [[nodiscard]] bool all_asleep() const {
        for (const rondo::RigidBody& body : bodies) {
            if (body.kind == rondo::BodyKind::dynamic && !body.asleep()) return false;
        }
        return true;
    }
};

}  // namespace test
