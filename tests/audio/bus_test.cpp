#include <cmath>

#include <gmock/gmock.h>

#include <rondo/base/math/rng.hpp>

#include "audio/rig.hpp"

namespace {

using namespace rondo;
using namespace test;
using testing::Each;

double decibels(double ratio) { return 20 * std::log10(ratio); }

TEST(Bus, VolumesMultiplyAndTouchOnlyTheirOwnSounds) {
    Desk desk({flat()});
    desk.tick([](Speaker& t) {
        t.bus("master").volume = 0.5f;
        t.bus("steps").volume = 0.25f;
        t.bus("music").volume = 0;
        t.play("flat", {.bus = "steps"});
        t.play("flat");
        t.play_music("flat");
    });
    EXPECT_THAT(desk.left, Each(0.5f * (0.25f + 1) * 0.5f));
}

TEST(Bus, AVolumeChangeRampsOverItsFade) {
    for (const auto& [fade, frames] : {std::pair{0_ms, ramp}, {100_ms, 4800}}) {
        Desk desk({flat()});
        desk.tick([](Speaker& t) { t.play_loop("flat"); });
        desk.tick([&](Speaker& t) { t.bus("effects") = {.volume = 0, .fade = fade}; });
        desk.wait(7);
        EXPECT_LE(largest_jump(desk.left), ramp_step);
        EXPECT_NEAR(desk.left[tick_frames + frames / 2], 0.25f, ramp_step);
        EXPECT_EQ(desk.left[tick_frames + frames], 0);
    }
}

TEST(Bus, APauseHoldsItsSoundsAndSkipsNewOnes) {
    for (const char* bus : {"effects", "master"}) {
        Desk desk({flat("flat", 0.5f, 2000)});
        desk.tick([](Speaker& t) { t.play("flat"); });
        desk.tick([&](Speaker& t) { t.bus(bus).paused = true; });
        desk.tick([](Speaker& t) { t.play("flat"); });
        desk.wait(7);
        desk.tick([&](Speaker& t) { t.bus(bus).paused = false; });
        desk.wait(2);

        const int end = 10 * tick_frames + 2000 - tick_frames - ramp;
        EXPECT_EQ(peak(part(desk.left, tick_frames + ramp, 9 * tick_frames - ramp)), 0);
        EXPECT_LE(largest_jump(part(desk.left, 0, end)), ramp_step);
        EXPECT_EQ(desk.left[end - 1], 0.5f);
        EXPECT_EQ(desk.left[end], 0);
    }
}

TEST(Bus, DucksWhileAnotherSoundsAndThenRecovers) {
    Desk desk({flat(), flat("line", 0, 9600)});
    desk.tick([](Speaker& t) {
        t.play_music("flat");
        t.bus("music") = {.duck_under = "speech", .duck_volume = 0.25f};
        t.play("line");
    });
    desk.tick([](Speaker& t) { t.play("line", {.bus = "speech"}); });
    desk.wait(40);

    EXPECT_EQ(desk.left[tick_frames - 1], 0.5f);
    EXPECT_THAT(part(desk.left, tick_frames + 2400, 7200), Each(0.125f));
    EXPECT_EQ(desk.left.back(), 0.5f);
    EXPECT_LE(largest_jump(part(desk.left, ramp, 32'000)), 0.375f / 2400 + 1e-6f);
}

TEST(Bus, DoesNotDuckUnderALoopThatIsOutOfEarshot) {
    Desk desk({flat(), flat("line", 0, 9600)});
    VoiceId radio;
    desk.tick([&](Speaker& t) {
        t.play_music("flat");
        t.bus("music") = {.duck_under = "speech", .duck_volume = 0.25f};
        radio = t.play_loop("line", {.position = Vec2{1e6f, 0}, .bus = "speech"});
    });
    desk.wait(5);
    EXPECT_EQ(desk.left.back(), 0.5f);
    desk.tick([&](Speaker& t) { t.voice(radio).position.reset(); });
    desk.wait(5);
    EXPECT_EQ(desk.left.back(), 0.125f);
}

TEST(Bus, TheLowPassIsASecondOrderButterworth) {
    for (const double hertz : {100, 1000, 2000, 8000}) {
        Desk desk({{"tone", sine(hertz, 4800)}});
        desk.tick_for(7400, [](Speaker& t) {
            t.bus("effects").low_pass = 1000;
            t.play_loop("tone");
        });
        // The textbook response, with the bilinear transform's warping of frequency.
        const double ratio = std::tan(pi * hertz / 48'000) / std::tan(pi * 1000.0 / 48'000);
        EXPECT_NEAR(decibels(tone_in(part(desk.left, 2400, 4800), hertz).level / 0.5),
                    -10 * std::log10(1 + std::pow(ratio, 4)), 0.05);
    }
}

TEST(Bus, TheLowPassComesAndGoesWithoutAClickOrATrace) {
    const Signal tone = sine(100, 4800);
    Desk desk({{"tone", tone}});
    desk.tick([](Speaker& t) { t.play_loop("tone"); });
    desk.tick([](Speaker& t) { t.bus("effects").low_pass = 500; });
    desk.tick([](Speaker& t) { t.bus("effects").low_pass = 0; });
    desk.wait(2);
    EXPECT_LT(largest_jump(desk.left), 1.5f * largest_jump(tone));
    EXPECT_LE(largest_difference(part(desk.left, 2400, 1000), part(tone, 2400, 1000)), 1.0f / 65'536);
}

Heard room_after_a_bang(float send, ReverbOptions room, int frames) {
    Desk desk({{"bang", sine(200, 480)}});
    desk.tick_for(frames, [&](Speaker& t) {
        t.bus("effects").reverb = send;
        t.reverb() = room;
        t.play("bang");
    });
    return {desk.left, desk.right};
}

TEST(Reverb, FallsBySixtyDecibelsInItsDecayTime) {
    for (const Duration decay : {500_ms, 2_s}) {
        const Heard heard = room_after_a_bang(1, {.decay = decay}, 44'000);
        const double fall = decibels(rms(part(heard.left, 9600, 9600)) / rms(part(heard.left, 33'600, 9600)));
        EXPECT_NEAR(fall, 60 * (500_ms / decay), 4);
        EXPECT_NE(heard.left, heard.right);
    }
}

TEST(Reverb, FollowsTheSend) {
    const auto tail = [](float send) { return rms(part(room_after_a_bang(send, {}, 5000).left, 480, 4000)); };
    EXPECT_EQ(tail(0), 0);
    EXPECT_GT(tail(1), 0.01);
    EXPECT_NEAR(tail(0.5f) / tail(1), 0.5, 1e-3);
}

TEST(Reverb, DampingDullsTheTail) {
    const auto tail = [](float damping) {
        Desk desk({{"hiss", sine(8000, 480)}});
        desk.tick_for(15'000, [&](Speaker& t) {
            t.bus("master").reverb = 1;
            t.reverb().damping = damping;
            t.play("hiss");
        });
        return rms(part(desk.left, 9600, 4800));
    };
    EXPECT_GT(decibels(tail(0) / tail(1)), 30);
}

TEST(Reverb, EndsInTrueSilence) { EXPECT_EQ(room_after_a_bang(1, {.decay = 100_ms}, 40'000).left.back(), 0); }

TEST(Limiter, TurnsAnOverloadDownWithoutDistortingIt) {
    Desk desk({{"tone", sine(100, 4800)}});
    desk.tick_for(15'000, [](Speaker& t) { t.play_loop("tone", {.gain = 16}); });
    const Tone tone = tone_in(part(desk.left, 4800, 9600), 100);
    EXPECT_LT(peak(desk.left), 1);
    EXPECT_GT(tone.level, 0.97);
    EXPECT_LT(tone.rest_db, -80);
}

TEST(Limiter, IsAlreadyDownWhenAPeakComes) {
    // The right side is a steady 0.25, so it shows the gain. A peak that was cut off would be out of proportion to it.
    Rng rng(1);
    audio::Limiter limiter;
    Signal in;
    Heard heard{.skip = audio::Limiter::latency};
    for (int i = 0; i < 100; ++i) {
        audio::Block block;
        block.right.fill(0.25f);
        for (float& sample : block.left) in.push_back(sample = rng.chance(0.002f) ? rng.range(-30, 30) : 0.1f);
        Signal out(512);
        limiter.process(block, 256, 48'000, out.data());
        heard.append(out);
    }
    EXPECT_LT(peak(heard.left), 1);
    EXPECT_LE(largest_jump(heard.right), 0.25f / audio::Limiter::latency);
    for (std::size_t i = 0; i < heard.left.size(); ++i)
        ASSERT_NEAR(heard.left[i], in[i] * heard.right[i] * 4, 1e-5f) << i;
}

TEST(Limiter, LetsGoCompletely) {
    Desk desk({flat(), flat("bang", 0.9f, 100)});
    desk.tick_for(96'000, [](Speaker& t) {
        t.play_loop("flat");
        t.play("bang", {.gain = 10});
    });
    EXPECT_LT(desk.left[400], 0.1f);
    EXPECT_EQ(desk.left.back(), 0.5f);
}

}  // namespace
