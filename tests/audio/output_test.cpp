#include <algorithm>

#include <gmock/gmock.h>

#include <rondo/base/math/rng.hpp>

#include "audio/rig.hpp"

namespace {

using namespace rondo;
using namespace test;
using testing::Each;
using testing::ElementsAre;
using testing::SizeIs;

Sound click() { return {"click", Signal(10, 0.25f)}; }
Sound hum() { return {"hum", Signal(100, 0.5f)}; }

void play_click(Speaker& t) { t.play("click"); }

/// Runs a game loop and a device side by side on one imagined clock, which counts the device's frames.
struct Rehearsal {
    Live live{{click()}};
    int callback_frames = 512;
    double game_speed = 1;
    double now = 0;
    double owed = 0;
    std::vector<double> asked{};  ///< When each click was played by the game.

    /// One turn of the loop, which fires on every third tick.
    void frame(double milliseconds) {
        now += milliseconds * 48;
        while (static_cast<double>(live.left.size()) <= now) live.pull(callback_frames);
        for (owed += std::min(milliseconds, 250.0) * 48 * game_speed; owed >= tick_frames; owed -= tick_frames) {
            const bool fires = live.game.list.tick % 3 == 0;
            live.tick(fires ? play_click : Update());
            if (fires) asked.push_back(now);
        }
    }
    void run(double seconds, double frames_a_second) {
        for (int i = 0; i < seconds * frames_a_second; ++i) frame(1000 / frames_a_second);
    }
    /// The frames between the clicks since a time.
    [[nodiscard]] std::vector<int> beats_since(double seconds) const {
        const std::vector<int> starts = onsets(live.left);
        std::vector<int> beats;
        for (std::size_t i = 1; i < starts.size(); ++i) {
            if (starts[i - 1] > seconds * 48'000) beats.push_back(starts[i] - starts[i - 1]);
        }
        return beats;
    }
    /// Milliseconds from the game's call to the device's sample, for the last click heard. None may have been lost.
    [[nodiscard]] double latency() const {
        const std::vector<int> starts = onsets(live.left);
        return (starts.back() - asked.at(starts.size() - 1)) / 48;
    }
};

TEST(Output, RapidFireKeepsAnEvenBeatAtAnyFrameRate) {
    for (const double frames_a_second : {7.0, 24.0, 30.0, 50.0, 60.0, 144.0}) {
        Rehearsal rehearsal;
        rehearsal.run(4, frames_a_second);  // the first two are for learning the delay
        EXPECT_THAT(rehearsal.beats_since(2), Each(3 * tick_frames)) << frames_a_second;
        EXPECT_GE(rehearsal.beats_since(2).size(), 34);
    }
}

TEST(Output, UnevenFramesAndLongCallbacksKeepTheBeatToo) {
    Rng rng(1);
    Rehearsal rehearsal{.callback_frames = 2048};
    while (rehearsal.now < 6 * 48'000) rehearsal.frame(rng.range(5, 30));
    const std::vector<int> beats = rehearsal.beats_since(1);
    EXPECT_GE(std::ranges::count(beats, 3 * tick_frames), std::ssize(beats) - 2);  // a new worst case moves it once
    EXPECT_GE(beats.size(), 95);
}

TEST(Output, ASoundFollowsItsCallWithinTwoTicks) {
    Rehearsal rehearsal;
    rehearsal.run(2, 60);
    log_line("latency {:.1f} ms", rehearsal.latency());
    EXPECT_LT(rehearsal.latency(), 33);
}

TEST(Output, AHitchLeavesNoLastingDelay) {
    for (const double milliseconds : {120, 5000}) {
        Rehearsal rehearsal;
        rehearsal.run(1, 60);
        rehearsal.frame(milliseconds);
        rehearsal.run(0.5, 60);
        const auto heard = static_cast<int>(rehearsal.live.left.size());
        rehearsal.live.play(4);
        rehearsal.live.tick(play_click);
        rehearsal.live.pull(4000);
        EXPECT_LT(onsets(rehearsal.live.left).back() - heard - 4 * tick_frames, 1600) << milliseconds;
    }
}

TEST(Output, TheDelayShrinksWhenTheFrameRateRecovers) {
    Rehearsal rehearsal;
    rehearsal.run(1, 6);
    rehearsal.run(0.5, 60);
    EXPECT_GT(rehearsal.latency(), 100);
    rehearsal.run(3, 60);
    EXPECT_LT(rehearsal.latency(), 40);
}

TEST(Output, ClocksThatDriftApartLoseNothingAndBuildUpNoDelay) {
    for (const double game_speed : {0.99, 1.01}) {
        Rehearsal rehearsal{.game_speed = game_speed};
        rehearsal.run(10, 60);
        EXPECT_LT(rehearsal.latency(), 75) << game_speed;
        EXPECT_GE(onsets(rehearsal.live.left).size(), rehearsal.asked.size() - 2);
    }
}

TEST(Output, TicksThatAreRunAgainDoNotPlayAgain) {
    Live live({click()});
    live.play(10);
    const Game snapshot = live.game;
    live.play(5, play_click);
    live.game = snapshot;
    live.play(8, play_click);  // three of these are new
    live.play(3);

    const std::vector<int> starts = onsets(live.left);
    ASSERT_THAT(starts, SizeIs(8));
    EXPECT_EQ(starts[5] - starts[4], 6 * tick_frames);
}

TEST(Output, AListThatIsSubmittedTwicePlaysOnce) {
    Live live({click()});
    live.tick(play_click);
    live.output.submit(live.game.list);
    live.play(3);
    EXPECT_EQ(peak(live.left), 0.25f);
    EXPECT_THAT(onsets(live.left), SizeIs(1));
}

TEST(Output, ScrubbingBackwardsIsSilent) {
    Live live({click()});
    std::vector<SoundList> history;
    for (int i = 0; i < 150; ++i) {
        live.play(1, play_click);
        history.push_back(live.game.list);
    }
    for (; !history.empty(); history.pop_back()) {
        live.output.submit(history.back());
        live.pull(tick_frames);
    }
    EXPECT_THAT(onsets(live.left), SizeIs(150));
}

TEST(Output, PlayThatGoesOnFromLongAgoIsHeard) {
    Live live({click()});
    const Game saved = live.game;
    live.play(5, play_click);
    live.play(150);
    live.game = saved;
    live.play(1);
    live.play(4, play_click);
    live.play(2);
    EXPECT_THAT(onsets(live.left), SizeIs(9));
}

TEST(Output, ASeekForwardsDoesNotWaitOutTheGap) {
    Live live({click()});
    live.play(1, play_click);
    for (int i = 0; i < 10'000; ++i) live.game.tick(play_click);
    live.play(1, play_click);
    live.play(2);
    const std::vector<int> starts = onsets(live.left);
    ASSERT_THAT(starts, SizeIs(2));
    EXPECT_EQ(starts[1] - starts[0], tick_frames);
}

TEST(Output, AFullRingDropsOneShotsButNeverAStop) {
    Live live({hum(), {"silence", Signal(10)}});
    std::vector<VoiceId> loops;
    live.play(2, [&](Speaker& t) {
        while (loops.size() < 256) loops.push_back(t.play_loop("hum", {.gain = 1.0f / 256}));
    });
    EXPECT_EQ(live.left.back(), 0.5f);

    // The device stands still while every kind of command fills its share of the ring. No tick follows the stops.
    for (int i = 0; i < 40; ++i) {
        live.tick([&](Speaker& t) {
            for (int shot = 0; shot < 200; ++shot) t.play("silence");
            for (const VoiceId id : loops) t.voice(id).pitch += 0.01f;
        });
    }
    live.tick([&](Speaker& t) {
        for (const VoiceId id : loops) t.stop_voice(id);
    });
    EXPECT_GE(live.output.stats().dropped, 8000 - audio::CommandRing::capacity / 2);
    live.pull(24'000);
    EXPECT_EQ(live.left.back(), 0);
    EXPECT_EQ(live.output.stats().voices, 0);
}

TEST(Output, WhatDidNotFitInTheRingIsSentLater) {
    Live live({hum()});
    for (int i = 0; i < 5000; ++i) live.tick([&](Speaker& t) { t.bus("master").volume = i % 2 == 0 ? 1 : 0.25f; });
    live.tick([](Speaker& t) {
        t.play_music("hum");
        t.bus("master").volume = 0.5f;
    });
    live.play(4);
    EXPECT_EQ(live.left.back(), 0.25f);
}

TEST(Output, ADeviceThatStartsLatePlaysTheMusicAndNoOldShots) {
    Live live({click(), hum()});
    for (int i = 0; i < 500; ++i) {
        live.tick([](Speaker& t) {
            t.play_music("hum");
            for (int shot = 0; shot < 4; ++shot) t.play("click");
        });
    }
    live.play(10);
    EXPECT_EQ(peak(live.left), 0.5f);
    EXPECT_EQ(live.left.back(), 0.5f);
    EXPECT_EQ(live.output.stats().dropped + live.output.stats().refused, 2000);
}

TEST(Output, ALoopKeepsItsPitchWhenTheDevicesRateChanges) {
    Live live({{"tone", sine(440, 4800)}});
    live.play(30, [](Speaker& t) { t.play_music("tone"); });
    for (int i = 0; i < 30; ++i) {
        live.tick();
        live.pull(735, 44'100);
    }
    EXPECT_NEAR(frequency(part(live.left, 2000, 20'000), 48'000), 440, 0.01);
    EXPECT_NEAR(frequency(part(live.left, 25'000, 20'000), 44'100), 440, 0.01);
    EXPECT_LE(largest_jump(live.left), 0.5f * tau * 440 / 44'100 + 1e-4f);
}

TEST(Output, ThePlayersVolumeMultipliesTheGamesAndNeedsNoTick) {
    Live live({hum()});
    live.output.set_volume("music", 0);
    live.play(3, [](Speaker& t) {
        t.play_music("hum");
        t.bus("music") = {.volume = 0.5f, .fade = 10_ms};
    });
    EXPECT_EQ(peak(live.left), 0);

    live.output.set_volume("music", 0.5f);
    live.pull(2000);
    EXPECT_EQ(live.left.back(), 0.125f);
    EXPECT_LE(largest_jump(live.left), 0.125f / ramp + 1e-6f);
}

TEST(Output, NamesBeyondTheLastBusShareEffects) {
    Live live({hum()});
    testing::internal::CaptureStderr();
    live.tick([](Speaker& t) {
        t.bus("effects").volume = 0;
        for (int i = 0; i < 20; ++i) t.play_loop("hum", {.gain = 1.0f / 16, .bus = HashedName(std::to_string(i))});
    });
    EXPECT_THAT(testing::internal::GetCapturedStderr(), testing::StartsWith("warning: more than 16 buses"));
    live.play(2);
    EXPECT_EQ(live.left.back(), 0.5f * 13 / 16);
}

TEST(Output, AOneShotPlaysOnWhileOtherSoundsComeAndGo) {
    Live live({{"gone", Signal(100, 0.5f)}, {"shot", Signal(48'000, 0.25f)}});
    live.tick([](Speaker& t) { t.play("shot"); });
    live.pull(tick_frames);
    for (const char* other : {"a", "b", "c"}) {
        live.game.bank = bank_of({{other, Signal(100, 0.5f)}, {"shot", Signal(48'000, 0.25f)}});
        live.output.set_bank(live.game.bank);
        live.tick();
        live.pull(tick_frames);
    }
    EXPECT_EQ(live.left.back(), 0.25f);
    EXPECT_EQ(largest_jump(part(live.left, 1200, 1800)), 0);
}

TEST(Output, AnOldBankIsFreedOnlyOnceItsVoicesHaveFaded) {
    Live live({hum(), {"gone", Signal(48'000, 0.25f)}});
    live.tick([](Speaker& t) {
        t.play_loop("hum");
        t.play("gone");
    });
    live.pull(tick_frames);
    live.game.bank = bank_of({{"hum", Signal(100, 0.25f)}});
    live.output.set_bank(live.game.bank);
    std::vector<int> banks;
    for (int i = 0; i < 3; ++i) {
        live.tick();
        banks.push_back(live.output.stats().banks);
        live.pull(i == 0 ? 300 : 1300);
    }

    EXPECT_THAT(banks, ElementsAre(2, 2, 1));
    EXPECT_EQ(live.left.back(), 0.25f);
    EXPECT_LE(largest_jump(part(live.left, 600, 2000)), 0.5f / ramp + 1e-6f);
}

}  // namespace
