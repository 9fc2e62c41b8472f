#pragma once

#include <rondo/replay/recorder.hpp>
#include <rondo/sim.hpp>

#include "support/world.hpp"

namespace test {

/// A scene in which every part of the input leaves a mark.
struct Wanderer {
    rondo::Vec2 pos;
    std::uint64_t marks = 0;
    std::string typed;

    void update(rondo::Tick& t) {
        pos += t.input.axis("move") + t.input.axis("aim") * t.rng.unit() + t.input.pointer.pos / 1000;
        for (const char* action : {"move", "aim", "fire"}) {
            const std::string name = action;
            marks = marks * 31 + (t.input.down(name) ? 1 : 0) + (t.input.pressed(name) ? 2 : 0) +
                    (t.input.released(name) ? 4 : 0);
        }
        typed += t.input.text.typed;
        for (const int number : t.replies<int>()) marks += number;
    }
};

/// A run of it that is recorded in memory.
struct RecordedRun {
    explicit RecordedRun(const rondo::RecordingOptions& options = {}, std::vector<rondo::ActionSpec> actions = {})
        : game(rondo::detail::list_scenes<Wanderer>(), {.actions = std::move(actions)}),
          recorder(rondo::detail::header_for(game, {}), options, started(game), false) {}

    static const rondo::detail::World& started(rondo::detail::World& game) {
        game.start({}).value();
        return game;
    }

    [[nodiscard]] rondo::VirtualInput hands() { return {latch, game.actions()}; }

    void tick() {
        GivenInput input;
        input.frame = latch.take();
        rondo::detail::Runner(game, input, {&recorder}).tick().value();
        hashes.push_back(game.hash());
    }

    /// Both sticks anywhere at all on each tick, which no hand can do and nothing can compress.
    void thrash(int ticks) {
        for (int i = 0; i < ticks; ++i) {
            hands().axis("move", rng.in_disc(1));
            hands().axis("aim", rng.in_disc(1));
            if (rng.chance(0.02f)) hands().hold("fire", rng.chance(0.5f));
            tick();
        }
    }

    rondo::detail::World game;
    rondo::detail::Recorder recorder;
    rondo::detail::InputLatch latch;
    rondo::Rng rng;
    std::vector<std::uint64_t> hashes{game.hash()};  ///< By tick.
};

}  // namespace test
