#include <cmath>
#include <numbers>

#include <gmock/gmock.h>

#include "audio/rig.hpp"

namespace {

using namespace rondo;
using namespace test;
using testing::Each;
using testing::ElementsAre;
using testing::FloatNear;

constexpr float level = flat_level;
constexpr float root_two = std::numbers::sqrt2_v<float>;

/// Plays a constant loop for a tick, changes it, and gives what follows from just before the change.
Heard after_change(const std::function<void(Speaker&, VoiceId)>& change) {
    Desk desk({flat()});
    VoiceId id;
    desk.tick([&](Speaker& t) { id = t.play_loop("flat"); });
    desk.tick([&](Speaker& t) { change(t, id); });
    EXPECT_EQ(desk.left[tick_frames - 1], level);
    return {{desk.left.begin() + tick_frames - 1, desk.left.end()},
            {desk.right.begin() + tick_frames - 1, desk.right.end()}};
}

TEST(Voice, AOneShotThatARollbackFindsLateStartsPartWay) {
    Desk desk({{"steps", staircase(12'000)}});
    desk.tick([&](Speaker& t) {
        t.play("steps");
        desk.game.list.shots[0].late = 100_ms;
    });
    EXPECT_LT(desk.left[0], 0.01f) << "it fades in, since it begins in mid-wave";
    EXPECT_FLOAT_EQ(desk.left[500], (4800 + 501) / 32768.0f);
}

TEST(Voice, AOneShotThatARollbackCancelsFadesOutAndLeavesTheOthers) {
    Desk desk({flat("flat", 0.25f)});
    for (const std::uint32_t serial : {1U, 2U}) {
        desk.tick([&](Speaker& t) {
            t.play("flat");
            desk.game.list.shots[0].serial = serial;
        });
    }
    desk.tick([&](Speaker& /*t*/) { desk.game.list.cancelled = {2}; });
    desk.wait(3);
    EXPECT_EQ(desk.left[2 * tick_frames - 1], 0.5f);
    EXPECT_GT(desk.left[std::size_t{3} * tick_frames], 0.3f);
    EXPECT_EQ(desk.left.back(), 0.25f);
    EXPECT_LT(largest_jump(part(desk.left, 2 * tick_frames - 1, 3 * tick_frames)), ramp_step);
}

TEST(Voice, AGainChangeRampsOverFiveMilliseconds) {
    const Heard heard = after_change([](Speaker& t, VoiceId id) { t.voice(id).gain = 0; });
    EXPECT_LE(largest_jump(heard.left), ramp_step);
    EXPECT_EQ(peak(part(heard.left, 1 + ramp, 400)), 0);
}

TEST(Voice, APanChangeRamps) {
    const Heard heard = after_change([](Speaker& t, VoiceId id) { t.voice(id).pan = 1; });
    EXPECT_LE(largest_jump(heard.left), ramp_step);
    EXPECT_LE(largest_jump(heard.right), ramp_step);
    EXPECT_EQ(heard.left.back(), 0);
    EXPECT_FLOAT_EQ(heard.right.back(), level * root_two);
}

TEST(Voice, AStopRamps) {
    const Heard heard = after_change([](Speaker& t, VoiceId id) { t.stop_voice(id); });
    EXPECT_LE(largest_jump(heard.left), ramp_step);
    EXPECT_EQ(peak(part(heard.left, 1 + ramp, 400)), 0);
}

TEST(Voice, AMoveToAnotherBusIsSeamless) {
    const Heard heard = after_change([](Speaker& t, VoiceId id) { t.voice(id).bus = "other"; });
    EXPECT_THAT(heard.left, Each(FloatNear(level, 1e-6f)));
}

TEST(Voice, APitchChangeGlidesWithoutBreakingTheWave) {
    Desk desk({{"tone", sine(200, 4800)}});
    VoiceId id;
    desk.tick([&](Speaker& t) { id = t.play_loop("tone"); });
    desk.tick([&](Speaker& t) { t.voice(id).pitch = 2; });
    desk.wait(6);

    // A sudden change would bend the wave by 0.5 * 2 pi * 200 / 48000 = 0.013 times the cosine, here -0.5.
    Signal slopes;
    for (int i = 700; i < 1200; ++i) slopes.push_back(desk.left[i] - desk.left[i - 1]);
    EXPECT_LT(largest_jump(slopes), 0.0025f);
    EXPECT_NEAR(frequency(part(desk.left, 1200, 4800)), 400, 0.01);
}

TEST(Voice, AClipIsPlayedExactlyAndThenIsSilent) {
    const Signal clip = staircase(1000);
    Desk desk({{"clip", clip}});
    desk.tick_for(1280, [](Speaker& t) { t.play("clip"); });

    EXPECT_EQ(largest_difference(clip, desk.left), 0);
    EXPECT_EQ(desk.left, desk.right);
    EXPECT_EQ(peak(part(desk.left, 1000, 24)), 0);
    EXPECT_EQ(desk.mixer.status().voices, 0);
}

TEST(Voice, ALoopWrapsWithoutAGap) {
    for (const int length : {100, 1, 2, 3, 256, 257}) {
        const Signal clip = staircase(length);
        Desk desk({{"loop", clip}});
        desk.tick_for(2048, [](Speaker& t) { t.play_loop("loop"); });
        for (int n = ramp; n < 1900; ++n) ASSERT_EQ(desk.left[n], clip[n % length]) << n << " of " << length;
    }
}

TEST(Voice, ALoopPlaysItsIntroductionOnceAndNeverItsTail) {
    const Signal clip = staircase(900);
    Desk desk({{.name = "loop", .samples = clip, .loop_start = 500, .loop_end = 700}});
    desk.tick_for(2048, [](Speaker& t) { t.play_loop("loop"); });
    for (int n = ramp; n < 1900; ++n) ASSERT_EQ(desk.left[n], clip[n < 500 ? n : 500 + (n - 500) % 200]) << n;
}

TEST(Voice, StereoKeepsItsSides) {
    Signal both;
    for (const float sample : staircase(500)) both.insert(both.end(), {sample, -2 * sample});
    Desk desk({{.name = "wide", .samples = both, .channels = 2}});
    desk.tick([](Speaker& t) { t.play("wide"); });
    for (std::size_t n = 0; n < 500; ++n) {
        ASSERT_EQ(desk.left[n], both[2 * n]);
        ASSERT_EQ(desk.right[n], both[2 * n + 1]);
    }
}

TEST(Voice, PanKeepsThePower) {
    for (const float pan : {-1.0f, -0.3f, 0.6f}) {
        Desk desk({flat()});
        desk.tick([&](Speaker& t) { t.play("flat", {.pan = pan}); });
        EXPECT_FLOAT_EQ(std::hypot(desk.left[0], desk.right[0]), level * root_two);
        EXPECT_EQ(desk.left[0] > desk.right[0], pan < 0);
    }
}

TEST(Voice, NonsenseNumbersGiveBoundedSound) {
    for (const float bad : {NAN, INFINITY, -INFINITY, -1.0f, 0.0f, 1e30f, 1e-40f}) {
        Desk desk({{"fast", sine(440, 3), 192'000}, {"slow", sine(44, 300), 1000}, flat()});
        desk.tick([&](Speaker& t) {
            for (const char* name : {"fast", "slow"}) {
                t.play_loop(name, {.pitch = bad, .pan = bad, .fade = seconds(bad)});
                t.play(name, {.gain = bad, .pitch = bad, .position = Vec2{bad, 0}, .cap = -1});
                t.play(name, {.gain = bad, .pitch = bad});
            }
            t.bus("effects") = {bad, false, bad, bad, "music", bad, seconds(bad)};
            t.reverb() = {seconds(bad), bad};
            t.play_music("flat");
        });
        desk.wait(5);
        EXPECT_LE(peak(desk.left), 1) << bad;
        EXPECT_GT(peak(desk.left), 0) << bad;
    }
}

/// Starts one-shots that take up voices and add nothing to the signal.
void fill_voices(Speaker& t, int count, int priority) {
    for (int i = 0; i < count; ++i) t.play("silence", {.priority = priority, .cap = 1000});
}

TEST(Stealing, All256VoicesAreHeard) {
    Desk desk({flat("flat", 1.0f / 512)});
    desk.tick([](Speaker& t) {
        for (int i = 0; i < 300; ++i) t.play("flat", {.cap = 1000});
    });
    EXPECT_THAT(desk.left, Each(0.5f));
    EXPECT_EQ(desk.mixer.status().stolen, 44);
}

TEST(Stealing, TheLowestPriorityGivesWayAndFades) {
    Desk desk({flat(), flat("silence", 0)});
    desk.tick([](Speaker& t) {
        fill_voices(t, 255, 1);
        t.play("flat");
    });
    desk.tick([](Speaker& t) { fill_voices(t, 1, 1); });

    EXPECT_EQ(desk.left[tick_frames], level);
    EXPECT_LE(largest_jump(desk.left), ramp_step);
    EXPECT_EQ(desk.left[tick_frames + ramp], 0);
    EXPECT_EQ(desk.mixer.status().voices, 256);
}

TEST(Stealing, EveryVoiceCanFadeAtOnce) {
    Desk desk({flat("flat", level / 256), flat("silence", 0)});
    desk.tick([](Speaker& t) {
        for (int i = 0; i < 256; ++i) t.play("flat", {.cap = 1000});
    });
    desk.tick([](Speaker& t) { fill_voices(t, 600, 0); });
    EXPECT_LE(largest_jump(desk.left), ramp_step + 1e-5f);
    EXPECT_EQ(desk.left.back(), 0);
}

TEST(Stealing, ALowerPriorityIsRefused) {
    Desk desk({flat(), flat("silence", 0)});
    desk.tick([](Speaker& t) { fill_voices(t, 256, 1); });
    desk.tick([](Speaker& t) { t.play("flat"); });
    EXPECT_EQ(peak(desk.left), 0);
    EXPECT_EQ(desk.mixer.status().refused, 1);
}

TEST(Stealing, ALoopAlwaysStartsAndIsNeverStolen) {
    Desk desk({flat(), flat("silence", 0)});
    desk.tick([](Speaker& t) { fill_voices(t, 256, 9); });
    desk.tick([](Speaker& t) { t.play_loop("flat"); });
    desk.tick([](Speaker& t) { fill_voices(t, 500, 9); });
    EXPECT_THAT(part(desk.left, tick_frames + ramp, 1200), Each(level));
}

TEST(Stealing, ALoopBeyondTheLimitComesInWhenThereIsRoom) {
    Desk desk({flat(), flat("silence", 0)});
    VoiceId last;
    desk.tick([&](Speaker& t) {
        t.play_loop("flat");
        for (int i = 0; i < 256; ++i) last = t.play_loop("silence", {.priority = 1});
    });
    EXPECT_EQ(peak(desk.left), 0);
    desk.tick([&](Speaker& t) { t.stop_voice(last); });
    EXPECT_EQ(desk.left.back(), level);
}

TEST(Stealing, ACapFadesTheOldestOfThatSoundAlone) {
    Desk desk({flat("shot", 1.0f / 16), flat("other", 0.25f)});
    desk.tick([](Speaker& t) { t.play("other"); });
    for (const float gain : {1.0f, 2.0f, 4.0f})
        desk.tick([&](Speaker& t) { t.play("shot", {.gain = gain, .cap = 2}); });

    EXPECT_EQ(desk.left.back(), 0.25f + (2.0f + 4) / 16);
    EXPECT_LE(largest_jump(part(desk.left, 3 * tick_frames, 400)), 1.0f / 16 / ramp + 1e-6f);
}

TEST(Voice, APausedScenesLoopCarriesOnWhereItStopped) {
    Desk desk({{"loop", staircase(24'000)}});
    desk.tick([](Speaker& t) { t.play_loop("loop"); });
    desk.game.running = false;
    desk.wait(10);
    desk.game.running = true;
    desk.tick();

    EXPECT_THAT(onsets(desk.left), ElementsAre(1, 11 * tick_frames + 1));
    // It played on through the ramp down.
    EXPECT_EQ(desk.left[11 * tick_frames + 300] * 32'768, tick_frames + ramp + 300 + 1);
}

}  // namespace
