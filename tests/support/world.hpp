#pragma once

#include <rondo/run/runner.hpp>
#include <rondo/world/simulation.hpp>

namespace test {

/// What the engine has of a game, and a game's own tests do not.
inline rondo::detail::World& world_of(rondo::Simulation& game) { return rondo::detail::SimulationParts::world(game); }
inline const rondo::detail::World& world_of(const rondo::Simulation& game) {
    return rondo::detail::SimulationParts::world(game);
}

/// Gives each tick the input that it holds then.
struct GivenInput : rondo::detail::InputSource {
    rondo::detail::InputFrame frame;

    rondo::Expected<rondo::detail::InputFrame> next_input(const rondo::detail::World& /*world*/) override {
        return frame;
    }
};

}  // namespace test
