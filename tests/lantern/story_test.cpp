#include <fstream>
#include <string>

#include "lantern/look.hpp"
#include "playing.hpp"
#include "support/shell.hpp"
#include "support/temp_dir.hpp"

namespace lantern {
namespace {

struct Story : Lantern {
    const DialogueRunner& cutscene() { return game.scene<House>().cutscene.talk; }

    void enter_house() {
        begin();
        put(14, 14);
        nudge({0, -1});
        bot.wait(40);
    }
    void read_until(const auto& there) {
        for (int i = 0; i < 200 && !there(); ++i) {
            bot.tap("confirm");
            bot.wait(10);
        }
        ASSERT_TRUE(there());
    }
    // Answers Gran, and stops while the flame is on its way.
    void take(Flame share) {
        enter_house();
        read_until([&] { return !cutscene().options().empty(); });
        if (share == Flame::whole) nudge({0, 1});
        read_until([&] { return cutscene().command() != nullptr; });
        bot.wait(30);
    }
    void switch_to_german() {
        pick_from_pause(2);
        nudge({1, 0});
        for (int i = 0; i < 2; ++i) {
            bot.tap("back");
            bot.wait(2);
        }
    }
};

TEST_F(Story, TheLevelWaitsBeneathTheHouse) {
    enter_house();
    ASSERT_NE(game.top<House>(), nullptr);
    EXPECT_EQ(game.depth(), 2);
    const Vec2 beetle = level().things.beetles.front().body.pos;

    bot.read();
    game.scene<House>().parlour.hero.stand_at(game.assets().data<TileMap>("maps/house").object("Door"));
    nudge({0, -1});
    ASSERT_NE(game.top<Level>(), nullptr);
    EXPECT_EQ(level().things.beetles.front().body.pos, beetle);
    EXPECT_NEAR(hero().body.pos.x, 14.5f * 16, 0.1f);
}

TEST_F(Story, TheFirstGateWantsALitLantern) {
    begin();
    bot.stick({1, 0});
    bot.wait(300);
    EXPECT_LT(hero().body.pos.x, 21.5f * 16);
    game.edit_shared<Journey>().flame = Flame::half;
    bot.wait(60);
    EXPECT_GT(hero().body.pos.x, 23 * 16);
}

TEST_F(Story, TheOwlSpeaksOverALevelThatHoldsStill) {
    start(0, 82, 12);
    nudge({0, -1});
    const Vec2 lift = level().works.lifts.front().body.pos;
    bot.wait(60);
    EXPECT_TRUE(game.draw().says("The bell down there"));
    EXPECT_FALSE(game.draw().sprites("lantern#1").empty());
    EXPECT_FALSE(game.draw().sprites("faces/owl").empty());
    EXPECT_EQ(level().works.lifts.front().body.pos, lift);
    for (int i = 0; i < 2; ++i) {
        bot.tap("confirm");
        bot.wait(60);
    }
    EXPECT_TRUE(game.draw().says("then hold ") && game.draw().says("X"));
    bot.read();
    EXPECT_NE(game.top<Level>(), nullptr);
}

TEST_F(Story, EachControlIsNamedWhereItIsFirstNeeded) {
    begin();
    EXPECT_TRUE(game.draw().says("[A D or arrows] Run   [Space] Jump   [Esc] Pause"));
    put(6, 14);
    EXPECT_TRUE(game.draw().says("The Whispering Wood"));
    EXPECT_TRUE(game.draw().says("Push up at the door"));
    put(14, 14);
    EXPECT_TRUE(game.draw().says("[W or up arrow] Go through"));
    nudge({0, -1});
    bot.wait(300);
    EXPECT_TRUE(game.draw().says("[Space] Go on"));
}

TEST_F(Story, TheWayBackToTheLampIsOfferedInTheBellsPit) {
    start(0, 86, 18);
    EXPECT_FALSE(game.draw().says("Back to the last lamp"));
    for (int second = 0; second < 16; ++second) {
        bot.stick({second % 2 == 0 ? 1.0f : -1.0f, 0});
        bot.wait(60);
    }
    bot.stick({});
    EXPECT_TRUE(game.draw().says("[Esc]: Back to the last lamp"));
    pick_from_pause(3);
    EXPECT_LT(hero().sole().y, 15 * 16);
}

TEST_F(Story, TheOwlCanBePausedAndLosesNoLine) {
    start(0, 82, 12);
    nudge({0, -1});
    bot.wait(60);
    pick_from_pause(0);
    EXPECT_TRUE(game.draw().says("The bell down there"));
}

struct Branch : Story, testing::WithParamInterface<Flame> {
    void expect_the_rest() {
        EXPECT_EQ(journey().flame, Flame::none);
        ASSERT_TRUE(game.tick_until([&] { return cutscene().line() != nullptr; }, 120));
        bot.wait(15);
        EXPECT_TRUE(game.draw().says(GetParam() == Flame::half ? "Kind child" : "Sensible child"));
        bot.read();
        EXPECT_FALSE(cutscene().running());
        EXPECT_EQ(journey().flame, GetParam());
    }
};

TEST_P(Branch, SurvivesASaveFileFromHalfwayThrough) {
    take(GetParam());
    const Bytes file = game.save();
    expect_the_rest();
    const auto unbroken = game.hash();

    game = new_game(game.assets());
    const auto losses = game.load(file);
    ASSERT_TRUE(losses && losses->empty());
    expect_the_rest();
    EXPECT_EQ(game.hash(), unbroken);
}

TEST_P(Branch, SurvivesSavingLeavingAndContinuing) {
    take(GetParam());
    pick_from_pause(1);
    ASSERT_NE(game.top<Title>(), nullptr);
    EXPECT_TRUE(game.draw().says("Continue"));

    bot.tap("confirm");
    bot.wait(1);
    ASSERT_NE(game.top<House>(), nullptr);
    expect_the_rest();
}

TEST_P(Branch, IsSavedAsTheFlameIsTaken) {
    take(GetParam());
    ASSERT_TRUE(game.tick_until([&] { return journey().flame != Flame::none; }, 120));
    EXPECT_EQ(game.requests<requests::SaveGame>().size(), 1U);
}

INSTANTIATE_TEST_SUITE_P(Cutscene, Branch, testing::Values(Flame::half, Flame::whole),
                         [](const auto& way) { return way.param == Flame::half ? "Half" : "Whole"; });

TEST_F(Story, TheLanguageChangesInMidSentence) {
    enter_house();
    read_until([&] { return cutscene().line() != nullptr; });
    bot.wait(15);
    EXPECT_TRUE(game.draw().says("There you are, Pim"));
    switch_to_german();
    EXPECT_TRUE(game.draw().says("Da bist du ja, Pim"));
}

TEST_F(Story, EveryTextFitsItsBoxInBothLanguages) {
    begin();
    for (const char* language : {"en", "de"}) {
        ASSERT_EQ(game.assets().language(), language);
        std::ifstream table(LANTERN_SOURCE "/assets/strings.csv");
        int count = 0;
        for (std::string row; std::getline(table, row);) {
            const std::string key = row.substr(0, row.find(','));
            if (count++ == 0 || key.starts_with("rondo.")) continue;  // the engine draws its own notices
            const std::string text = localized(game.assets(), key,
                                               {{"run", "A D oder Pfeile"},
                                                {"up", "W oder Pfeil hoch"},
                                                {"down", "S oder Pfeil runter"},
                                                {"jump", "Leertaste"},
                                                {"next", "Leertaste"},
                                                {"rewind", "←←"},
                                                {"pause", "Start"},
                                                {"key", "W"},
                                                {"left", "A"},
                                                {"right", "D"},
                                                {"count", 15},
                                                {"all", 15},
                                                {"time", "59:59"}});
            EXPECT_LE(game.assets().measure(text, {.wrap = 300, .font = "font"}).y, line_height) << text;
        }
        EXPECT_GT(count, 50);

        const auto rows = test::lines_of(test::content_of(LANTERN_SOURCE "/assets/strings/story.csv"));
        EXPECT_GT(rows.size(), 20);
        for (const std::string& row : std::span(rows).subspan(1)) {
            const DialogueText said = DialogueLine{row.substr(0, row.find(','))}.localized(game.assets());
            EXPECT_FALSE(said.speech().empty()) << row;
            EXPECT_LE(game.assets().measure(said.rich_speech(), {.wrap = 220, .font = "font"}).y, 4 * line_height)
                << row;
        }
        switch_to_german();
    }
}

TEST_F(Story, TheBotFinishesTheGame) {
    play_through(bot);
    ASSERT_EQ(bot.stuck, "");
    EXPECT_TRUE(game.draw().says("The End"));

    bot.tap("confirm");
    bot.wait(100);
    EXPECT_TRUE(game.draw().says("New journey"));
    EXPECT_FALSE(game.draw().says("Continue"));
}

TEST(LanternRecording, ReachesTheEnding) {
    const test::TempDir folder;
    const std::string recording = LANTERN_SOURCE "/replays/to_the_end.replay";
    const auto played = test::run({LANTERN, "--headless", "--replay", recording, "--save-state", folder / "end"});
    ASSERT_EQ(played.status, 0) << played.err << "games/lantern/replays/remake.sh makes it again";

    Game game = new_game(open_assets(LANTERN_PAK).value());
    const std::string save = test::content_of(folder / "end");
    ASSERT_TRUE(game.load(std::as_bytes(std::span(save))));
    EXPECT_TRUE(game.draw().says("The End"));
}

}  // namespace
}  // namespace lantern
