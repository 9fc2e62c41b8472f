#include <gmock/gmock.h>

#include <rondo/sim.hpp>

#include "audio/rig.hpp"

namespace {

using namespace rondo;
using test::Signal;

struct Pause {
    static constexpr bool overlay = true;
    void update(Tick& t) {
        if (t.input.pressed("pause")) t.pop();
    }
};

struct Boss {
    void load(Tick& t) { t.play_music("boss"); }
};

struct Field {
    void load(Tick& t) {
        t.play_music("field");
        t.play_loop("wind");
    }
    void update(Tick& t) {
        if (t.input.pressed("fire")) t.play("shot", {.position = Vec2{100, 180}});
        if (t.input.pressed("pause")) t.push(Pause{});
        if (t.input.pressed("confirm")) t.replace(Boss{});
    }
};

using Adventure = Sim<Field, Pause, Boss>;

/// Each sound is a constant, so a sample says which of them are playing.
constexpr float field = 1.0f / 4;
constexpr float boss = 1.0f / 8;
constexpr float wind = 1.0f / 16;

class SimSound : public testing::Test {
protected:
    /// Plays ticks live, and gives the last sample.
    float play(Adventure& sim, int ticks = 3) {
        for (int i = 0; i < ticks; ++i) {
            sim.tick();
            live_.output.submit(sim.sounds());
            live_.pull(test::tick_frames);
        }
        return live_.left.back();
    }
    static void tap(Adventure& sim, const char* action) {
        sim.input().press(action);
        sim.input().release(action);
    }
    /// How many shots have been heard: only they are louder on the left.
    [[nodiscard]] std::size_t shots() const {
        Signal difference = live_.left;
        for (std::size_t i = 0; i < difference.size(); ++i) difference[i] -= live_.right[i];
        return test::onsets(difference).size();
    }

private:
    test::Live live_{{{"field", Signal(100, field)},
                      {"boss", Signal(100, boss)},
                      {"wind", Signal(100, wind)},
                      {"shot", Signal(100, 0.25f)}}};
};

TEST_F(SimSound, ATestReadsWhatATickPlayed) {
    Adventure sim;
    sim.input().press("fire");
    sim.tick();
    ASSERT_TRUE(sim.sounds().played("shot"));
    EXPECT_LT(sim.sounds().shot("shot")->pan, 0);
    EXPECT_EQ(sim.sounds().music(), AssetId("field"));
}

TEST_F(SimSound, LoopsPauseAndEndWithTheirScene) {
    Adventure sim;
    EXPECT_EQ(play(sim), field + wind);
    tap(sim, "pause");
    EXPECT_EQ(play(sim), field);
    tap(sim, "pause");
    EXPECT_EQ(play(sim), field + wind);
    tap(sim, "confirm");
    EXPECT_EQ(play(sim), boss);
}

TEST_F(SimSound, ARestoredCopyHasItsMusicAndRepeatsNoShot) {
    Adventure sim;
    play(sim);
    const Adventure snapshot = sim;
    const auto shoot_and_leave = [&] {
        EXPECT_EQ(play(sim), field + wind);
        tap(sim, "fire");
        play(sim);
        tap(sim, "confirm");
        EXPECT_EQ(play(sim), boss);
    };
    shoot_and_leave();
    sim = snapshot;
    shoot_and_leave();
    EXPECT_EQ(shots(), 1);
}

TEST_F(SimSound, ASeekPlaysNothingOfWhatItSkips) {
    Adventure sim;
    play(sim);
    tap(sim, "fire");
    sim.tick(100);
    tap(sim, "confirm");
    sim.tick(100);
    EXPECT_EQ(play(sim), boss);
    EXPECT_EQ(shots(), 0);
}

}  // namespace
