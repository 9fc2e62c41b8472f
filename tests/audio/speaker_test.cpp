#include <cstring>

#include "audio/rig.hpp"
#include "support/print.hpp"

namespace {

using namespace rondo;
using namespace test;
using testing::AllOf;
using testing::HasSubstr;

// The view is 640 by 480: its centre is (320, 240), and half its diagonal is 400.
Game new_game() { return {bank_of({{"coin", Signal(4800, 0.5f)}, {"theme", Signal(44'100, 0.5f), 44'100}})}; }

PlayedSound heard_from(Game& game, Vec2 position) {
    return *game.tick([&](Speaker& t) { t.play("coin", {.position = position}); }).shot("coin");
}

TEST(Speaker, AOneShotIsInItsOwnTicksListOnly) {
    Game game = new_game();
    game.tick([](Speaker& t) {
        t.play("coin", {.gain = 0.5f, .pitch = 2, .pan = -0.25f});
        t.play("coin");
    });

    EXPECT_EQ(game.list.count("coin"), 2);
    EXPECT_FALSE(game.list.played("theme"));
    EXPECT_EQ(game.list.shot("coin")->gain, 0.5f);
    EXPECT_EQ(game.list.shot("coin")->pitch, 2);
    EXPECT_EQ(game.list.shot("coin")->pan, -0.25f);
    EXPECT_FALSE(game.tick().played("coin"));
}

TEST(Speaker, APositionIsHeardFromTheViewsCentre) {
    Game game = new_game();
    EXPECT_EQ(heard_from(game, {320, 0}).pan, 0);
    EXPECT_EQ(heard_from(game, {120, 240}).pan, -0.5f);
    EXPECT_EQ(heard_from(game, {640, 480}).gain, 1);
    EXPECT_EQ(heard_from(game, {1120, 240}).pan, 1);
    EXPECT_EQ(heard_from(game, {1120, 240}).gain, 0.25f);
    EXPECT_EQ(heard_from(game, {320, 1440}).gain, 0);
}

TEST(Speaker, AMovingListenerMovesTheLoopsAroundIt) {
    Game game = new_game();
    game.tick([](Speaker& t) { t.play_loop("coin", {.position = Vec2{1000, 0}}); });
    game.tick([](Speaker& t) { t.listener() = {.position = Vec2{1025, 0}, .full_range = 100, .silent_range = 200}; });

    EXPECT_EQ(game.list.voice("coin")->pan, -0.25f);
    EXPECT_EQ(game.list.voice("coin")->gain, 1);
    EXPECT_EQ(heard_from(game, {1025, 150}).gain, 0.25f);
}

TEST(Speaker, AVoiceEndsByTheGamesClockAndItsPitch) {
    Game game = new_game();
    VoiceId line;
    game.tick([&](Speaker& t) { line = t.play_voice("coin", {.pitch = 2}); });
    for (const bool expected : {true, true, false}) {  // 50 ms is three ticks
        game.tick([&](Speaker& t) { EXPECT_EQ(t.is_playing(line), expected); });
    }
    EXPECT_EQ(game.list.voice("coin"), nullptr);
}

TEST(Speaker, AnOldHandleTouchesNoOtherVoice) {
    Game game = new_game();
    game.tick([](Speaker& t) {
        const VoiceId old = t.play_loop("coin");
        t.stop_voice(old);
        t.play_loop("theme");
        t.voice(old).gain = 0;
        t.stop_voice(old);
        t.stop_voice({});
        EXPECT_EQ(t.voice(old).gain, 1);
    });
    ASSERT_EQ(game.list.voices.size(), 1);
    EXPECT_EQ(game.list.voice("theme")->gain, 1);
}

TEST(Speaker, APausedScenesLoopsHoldStillWhileTheMusicGoesOn) {
    Game game = new_game();
    game.tick([](Speaker& t) {
        t.play_loop("coin");
        t.play_music("theme");
    });
    game.tick();
    game.running = false;
    for (int i = 0; i < 58; ++i) game.tick();
    EXPECT_TRUE(game.list.voice("coin")->held);

    game.running = true;
    game.tick([](Speaker& t) { EXPECT_EQ(t.music_time(), 1_s); });
    EXPECT_FALSE(game.list.voice("coin")->held);
    EXPECT_EQ(game.list.voice("coin")->played, tick_length);
}

TEST(Speaker, AVoiceOnAPausedBusDoesNotRunOut) {
    Game game = new_game();
    game.tick([](Speaker& t) {
        t.play_voice("coin");
        t.bus("effects").paused = true;
    });
    for (int i = 0; i < 60; ++i) game.tick();
    EXPECT_TRUE(game.list.bus("effects").paused);
    ASSERT_NE(game.list.voice("coin"), nullptr);
    EXPECT_EQ(game.list.voice("coin")->played, 0_s);
}

TEST(Speaker, AskingForTheSameMusicDoesNotRestartIt) {
    Game game = new_game();
    for (int i = 0; i < 31; ++i) game.tick([](Speaker& t) { t.play_music("theme", {.gain = 0.5f}); });
    EXPECT_EQ(game.list.music(), AssetId("theme"));
    EXPECT_EQ(game.list.voice("theme")->played, 500_ms);

    EXPECT_FALSE(game.tick([](Speaker& t) { t.stop_music(); }).music());
}

TEST(Speaker, MusicThatDoesNotLoopEnds) {
    Game game = new_game();
    game.tick([](Speaker& t) { t.play_music("theme", {.loop = false}); });
    for (int i = 0; i < 59; ++i) game.tick();
    EXPECT_TRUE(game.list.music());
    game.tick([](Speaker& t) { EXPECT_FALSE(t.current_music()); });
}

TEST(Speaker, AMissingNameIsLoggedOnceAndStillListed) {
    Game game;
    testing::internal::CaptureStderr();
    for (int i = 0; i < 3; ++i) game.tick([](Speaker& t) { t.play("coin"); });
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "warning: there is no sound 'coin'; add assets/coin.wav\n");
    EXPECT_TRUE(game.list.played("coin"));
}

TEST(Speaker, TooManyBusesIsAMistake) {
    Game game;
    game.tick([](Speaker& t) {
        for (int i = 0; i < 13; ++i) t.bus(std::to_string(i)).volume = 0;
        t.bus("music").volume = 0;
    });
    EXPECT_DEATH(game.tick([](Speaker& t) { t.bus("extra").volume = 0; }), "'extra' is one too many.*share");
}

TEST(SoundBank, GivesLengthsAtEachSoundsOwnRate) {
    const SoundBank bank = new_game().bank;
    EXPECT_EQ(bank.length("coin"), 100_ms);
    EXPECT_EQ(bank.length("theme"), 1_s);
    EXPECT_FALSE(bank.contains("ship"));
}

TEST(SoundBank, RefusesEachImpossibleHeader) {
    struct Damage {
        int field;
        std::uint32_t value;
        const char* cause;
    };
    const Bytes good = entry_of({"coin", Signal(100)});
    for (const auto [word, value, cause] : {Damage{0, 7, "unknown encoding"},
                                            {0, 1, "not Ogg Vorbis"},
                                            {1, 0, "neither mono nor stereo"},
                                            {1, 2, "wrong number"},
                                            {2, 0, "impossible rate"},
                                            {2, 192'001, "impossible rate"},
                                            {3, 0, "impossible length"},
                                            {3, 0x8000'0064, "impossible length"},
                                            {3, 101, "wrong number"},
                                            {4, 100, "loops outside"},
                                            {5, 101, "loops outside"}}) {
        Bytes entry = good;
        std::memcpy(&entry[word * sizeof value], &value, sizeof value);
        EXPECT_THAT(error_of(bank_of_entry("coin", entry)),
                    AllOf(HasSubstr("test.pak"), HasSubstr("'coin'"), HasSubstr(cause)));
    }
    EXPECT_THAT(error_of(bank_of_entry("coin", Bytes(23))), HasSubstr("cut short"));
}

}  // namespace
