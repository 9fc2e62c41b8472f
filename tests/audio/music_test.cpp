#include <algorithm>
#include <cmath>

#include <gmock/gmock.h>

#include <rondo/audio/wav_recorder.hpp>

#include "audio/rig.hpp"

namespace {

using namespace rondo;
using namespace test;
using testing::ElementsAre;
using testing::HasSubstr;

Sound tune(const char* name, double hertz, int frames = 9600) {
    return {.name = name, .samples = sine(hertz, frames), .streamed = true};
}

/// A rising tone, in which no stretch is like another.
Signal sweep(int frames) {
    Signal signal(frames);
    for (int i = 0; i < frames; ++i) signal[i] = static_cast<float>(0.5 * std::sin(0.05 * i + 2e-6 * i * i));
    return signal;
}

TEST(Music, StartsAtItsTickAndLastsExactlyAsLongAsItsSource) {
    const Signal left = sweep(12'345);
    Signal both;
    for (const float sample : left) both.insert(both.end(), {sample, -sample / 2});
    Desk desk({{.name = "theme", .samples = both, .channels = 2, .streamed = true}});
    desk.tick();
    desk.tick([](Speaker& t) { t.play_music("theme", {.loop = false}); });
    desk.wait(17);

    // One frame early or late would be 0.025 or more out.
    EXPECT_LT(largest_difference(part(left, 500, 11'000), part(desk.left, tick_frames + 500, 11'000)), 0.02f);
    EXPECT_NEAR(rms(desk.right) / rms(desk.left), 0.5, 0.01);
    EXPECT_NE(desk.left[tick_frames + 12'344], 0);
    EXPECT_EQ(peak(part(desk.left, tick_frames + 12'345, 1000)), 0);
    EXPECT_EQ(desk.mixer.status().voices, 0);
}

TEST(Music, LoopsAtItsExactFrames) {
    for (const auto& [start, end] : {std::pair{3001U, 14'444U}, {0U, 16'000U}, {5000U, 5100U}}) {
        Desk desk(
            {{.name = "theme", .samples = sweep(16'000), .loop_start = start, .loop_end = end, .streamed = true}});
        desk.tick_for(16'100, [](Speaker& t) { t.play("theme"); });
        const Signal straight = desk.left;
        desk.tick_for(50'000, [](Speaker& t) { t.play_music("theme"); });

        for (std::uint32_t n = ramp; n < 49'000; ++n) {
            ASSERT_EQ(desk.left[16'100 + n], straight[n < end ? n : start + (n - start) % (end - start)]) << n;
        }
    }
}

TEST(Music, IsResampledLikeAnyOtherSound) {
    Desk desk({{.name = "theme", .samples = sine(441, 10'000, 0.5, 44'100), .rate = 44'100, .streamed = true}});
    desk.tick_for(25'000, [](Speaker& t) { t.play_music("theme", {.pitch = 1.5f}); });
    const Tone tone = tone_in(part(desk.left, 480, 24'000), 661.5);
    EXPECT_NEAR(tone.level, 0.5, 0.01);
    EXPECT_LT(tone.rest_db, -35);
}

TEST(Music, AtFullScaleIsNotClippedByItsCodecsOvershoot) {
    Signal square(9600);
    for (int i = 0; i < std::ssize(square); ++i) square[i] = i / 60 % 2 == 0 ? 1 : -1;
    Desk desk({{.name = "theme", .samples = square, .streamed = true}});
    desk.tick_for(9000, [](Speaker& t) { t.play_music("theme", {.gain = 0.5f}); });
    EXPECT_GT(peak(desk.left), 0.51f);
    EXPECT_NEAR(rms(part(desk.left, 1200, 7200)), 0.5, 0.01);
}

TEST(Music, AtTheHighestRateHasAsLongAHeadStartAsAnyOther) {
    Desk desk({{.name = "theme", .samples = sine(400, 30'000, 0.5, 192'000), .rate = 192'000, .streamed = true}});
    desk.decoding = false;
    desk.tick_for(4800, [](Speaker& t) { t.play_music("theme"); });
    EXPECT_EQ(desk.mixer.status().starved, 0);
    EXPECT_NEAR(tone_in(part(desk.left, 2400, 2160), 400).level, 0.5, 0.02);
}

TEST(Music, ACrossFadeKeepsItsPower) {
    Desk desk({tune("day", 400), tune("night", 1000)});
    desk.tick([](Speaker& t) { t.play_music("day"); });
    desk.tick([](Speaker& t) { t.play_music("night", {.fade = 500_ms}); });
    desk.wait(33);

    for (const int at : {6000, 12'000, 18'000}) {
        const SignalView around = part(desk.left, tick_frames + at - 240, 480);
        EXPECT_NEAR(tone_in(around, 400).level, 0.5 * std::cos(pi / 2.0 * at / 24'000.0), 0.015);
        EXPECT_NEAR(tone_in(around, 1000).level, 0.5 * std::sin(pi / 2.0 * at / 24'000.0), 0.015);
    }
    EXPECT_EQ(desk.mixer.status().voices, 1);
}

TEST(Music, AFadeThatIsInterruptedTurnsRoundWithoutAJump) {
    Desk desk({{"flat", Signal(100, 0.5f)}});
    desk.tick([](Speaker& t) { t.play_music("flat", {.fade = 1_s}); });
    desk.wait(19);
    desk.tick([](Speaker& t) { t.stop_music(100_ms); });
    desk.wait(7);
    EXPECT_NEAR(peak(desk.left), 0.25f, 1e-4f);  // the sine of 30 degrees
    EXPECT_LT(largest_jump(desk.left), 1e-4f);
    EXPECT_THAT(onsets(desk.left), ElementsAre(1));
    EXPECT_EQ(desk.left[20 * tick_frames + 4800], 0);
}

TEST(Music, AStarvedStreamFadesOutAndLaterCarriesOn) {
    Desk desk({tune("theme", 100)});
    desk.decoding = false;
    desk.tick([](Speaker& t) { t.play_music("theme"); });
    desk.wait(15);
    EXPECT_EQ(peak(part(desk.left, 8000, 4000)), 0);
    desk.decoding = true;
    desk.wait(3);

    EXPECT_GT(peak(part(desk.left, 14'000, 1000)), 0.45f);
    EXPECT_LT(largest_jump(desk.left), 0.015f);
    EXPECT_EQ(desk.mixer.status().starved, 1);
}

TEST(Music, StreamsAreUsedAgainAndLongOneShotsLeaveItOne) {
    Desk desk({tune("wind", 2000, 48'000), tune("day", 400), tune("night", 1000)});
    desk.tick([](Speaker& t) {
        for (int i = 0; i < 30; ++i) t.play("wind", {.gain = 0.001f, .cap = 30});
    });
    for (int i = 0; i < 40; ++i) {
        desk.tick([&](Speaker& t) { t.play_music(std::string(i % 2 == 0 ? "day" : "night")); });
        ASSERT_GT(tone_in(part(desk.left, (i + 1) * tick_frames + ramp, 240), i % 2 == 0 ? 400 : 1000).level, 0.4) << i;
    }
}

TEST(Music, StartsAtOnceHoweverManyStreamedLoopsThereAre) {
    Desk desk({tune("wind", 2000), tune("day", 400)});
    desk.tick([](Speaker& t) {
        for (int i = 0; i < 30; ++i) t.play("wind", {.gain = 0.001f, .cap = 30});
    });
    desk.tick([](Speaker& t) {
        for (int i = 0; i < 30; ++i) t.play_loop("wind", {.gain = 0.001f});
    });
    desk.tick([](Speaker& t) { t.play_music("day"); });
    EXPECT_GT(tone_in(part(desk.left, 2 * tick_frames + ramp, 360), 400).level, 0.4);
}

TEST(Music, OfTooManyStreamedLoopsTheLoudestAreHeard) {
    for (const float others : {0.0f, 0.001f}) {
        Desk desk({tune("wind", 2000), tune("fire", 400)});
        VoiceId fire;
        desk.tick([&](Speaker& t) {
            for (int i = 0; i < 30; ++i) t.play_loop("wind", {.gain = others});
            fire = t.play_loop("fire", {.gain = 0});
        });
        desk.tick([&](Speaker& t) { t.voice(fire).gain = 1; });
        EXPECT_GT(tone_in(part(desk.left, tick_frames + ramp, 360), 400).level, 0.4) << others;
    }
}

TEST(Music, DamageIsLoggedOnceAndEndsTheSound) {
    const Bytes good = entry_of({.name = "theme", .samples = sweep(96'000), .streamed = true});
    for (const std::size_t place : {std::size_t{60}, good.size() * 6 / 10, good.size() - 10}) {
        Bytes entry = good;
        entry[place] = ~entry[place];
        Game game{bank_of_entry("theme", entry).value()};
        audio::WavRecorder recorder(game.bank);
        testing::internal::CaptureStderr();
        for (int i = 0; i < 130; ++i)
            recorder.submit(game.tick([](Speaker& t) { t.play_music("theme"); }), tick_length);
        EXPECT_EQ(testing::internal::GetCapturedStderr(),
                  "warning: the sound 'theme' cannot be decoded; build the game again\n");
        EXPECT_EQ(recorder.wav().back(), std::byte{0});
    }
}

TEST(Seek, ALoadedGameJoinsItsMusicAtTheRightPlace) {
    const std::vector<Sound> sounds{{.name = "theme", .samples = sweep(16'000), .loop_start = 3001, .streamed = true},
                                    {.name = "hum", .samples = staircase(7000), .loop_start = 1234}};
    Desk unbroken(sounds);
    unbroken.tick([](Speaker& t) {
        t.play_music("theme", {.fade = 100_ms});
        t.play_loop("hum");
        t.bus("music").volume = 0.5f;
    });
    unbroken.wait(44);
    Desk loaded(sounds);
    loaded.game = unbroken.game;
    unbroken.wait(20);
    loaded.wait(20);

    EXPECT_EQ(loaded.left[0], 0);
    EXPECT_EQ(largest_difference(part(loaded.left, ramp, 15'000), part(unbroken.left, 45 * tick_frames + ramp, 15'000)),
              0);
}

TEST(Seek, ARewindBringsBackTheMusicLoopsAndBusesOfThatTime) {
    Desk desk({tune("day", 400), tune("night", 1000), {"alarm", sine(3000, 480, 0.2)}});
    desk.tick([](Speaker& t) { t.play_music("day"); });
    const Game before = desk.game;
    desk.tick([](Speaker& t) {
        t.play_music("night");
        t.play_loop("alarm");
        t.bus("music").volume = 0.1f;
    });
    desk.wait(8);
    desk.game = before;
    desk.wait(4);

    const Tone day = tone_in(part(desk.left, 10 * tick_frames + ramp, 2400), 400);
    EXPECT_NEAR(day.level, 0.5, 0.01);
    EXPECT_LT(day.rest_db, -35);
}

TEST(Seek, MusicThatIsTheSameOnBothSidesIsNotDisturbed) {
    const Signal theme = staircase(24'000);
    Desk desk({{"theme", theme}});
    desk.tick([](Speaker& t) { t.play_music("theme"); });
    const Game before = desk.game;
    desk.wait(9);
    desk.game = before;
    desk.wait(10);
    EXPECT_EQ(largest_difference(part(desk.left, ramp, 15'000), part(theme, ramp, 15'000)), 0);
}

TEST(Seek, AfterTicksThatWentUnheardMusicIsWhereTheGameHasIt) {
    const Signal theme = staircase(24'000);
    Desk desk({{"theme", theme}});
    desk.tick([](Speaker& t) { t.play_music("theme"); });
    desk.miss(9);
    desk.wait(3);
    EXPECT_EQ(largest_difference(part(desk.left, tick_frames + ramp, 2000), part(theme, 10 * tick_frames + ramp, 2000)),
              0);
}

TEST(Seek, AnIdThatNowNamesAnotherSoundPlaysThatSound) {
    Desk desk({{"high", Signal(10, 0.5f)}, {"low", Signal(10, 0.125f)}});
    const Game before = desk.game;
    desk.tick([](Speaker& t) { t.play_loop("high"); });
    desk.game = before;
    desk.tick([](Speaker& t) { t.play_loop("low"); });
    EXPECT_EQ(desk.left.back(), 0.125f);
}

std::vector<std::int16_t> samples_of(const Bytes& wav) {
    std::vector<std::int16_t> samples;
    for (detail::ByteReader reader(ByteView(wav).subspan(44)); reader.remaining() > 0;) {
        samples.push_back(reader.get<std::int16_t>());
    }
    return samples;
}

TEST(WavRecorder, IsACanonicalWavFile) {
    audio::WavRecorder recorder({});
    EXPECT_EQ(recorder.wav().size(), 44);
    recorder.submit({}, tick_length);
    using namespace std::string_view_literals;
    EXPECT_EQ(text_of(recorder.wav()).substr(0, 44),
              "RIFF\xA4\x0C\0\0WAVEfmt \x10\0\0\0\1\0\2\0\x80\xBB\0\0\0\xEE\2\0\4\0\x10\0data\x80\x0C\0\0"sv);
}

TEST(WavRecorder, HoldsEverySampleFromItsTicksFirstToTheLast) {
    Game game{bank_of({{"clip", staircase(2000)}})};
    audio::WavRecorder recorder(game.bank);
    recorder.submit(game.tick(), tick_length);
    recorder.submit(game.tick([](Speaker& t) { t.play("clip"); }), tick_length);

    const auto samples = samples_of(recorder.wav());
    ASSERT_EQ(samples.size(), 2 * 1600);
    for (int i = 0; i < 2 * 1600; ++i) ASSERT_EQ(samples[i], std::max(0, i / 2 - 799)) << i;
}

TEST(WavRecorder, TicksThatAreNotWholeFramesDoNotDrift) {
    audio::WavRecorder recorder({});
    for (std::uint64_t i = 0; i < 144; ++i) recorder.submit({.tick = i}, 1_s / 144);
    EXPECT_EQ(recorder.wav().size(), 44 + 4 * 48'000);
}

TEST(WavRecorder, GivesTheSameBytesOnEveryRun) {
    const auto record = [] {
        Game game{bank_of({tune("theme", 400), {"shot", sine(900, 3000), 22'050}})};
        audio::WavRecorder recorder(game.bank);
        for (int i = 0; i < 30; ++i) {
            const Update update = [&](Speaker& t) {
                t.play_music("theme");
                t.bus("effects") = {.low_pass = 3000, .reverb = 0.5f};
                t.play("shot", {.pitch = 1 + static_cast<float>(i) / 50});
            };
            recorder.submit(game.tick(update), tick_length);
        }
        return recorder.wav();
    };
    const Bytes first = record();
    EXPECT_TRUE(first == record());
    EXPECT_GT(std::ranges::max(samples_of(first)), 16'000);
}

TEST(WavRecorder, StopsAtWhatAWavFileHolds) {
    audio::WavRecorder recorder({});
    testing::internal::CaptureStderr();
    recorder.submit({}, tick_length);
    recorder.submit({}, audio::WavRecorder::max_length);
    recorder.submit({}, tick_length);
    EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr("ends at 6 hours"));
    EXPECT_EQ(recorder.wav().size(), 44 + 4 * tick_frames);
}

}  // namespace
