#include <rondo/sim.hpp>

#include "support/print.hpp"

namespace {

using namespace rondo;

struct Eyes {
    static constexpr auto shared_for = SharedFor::settings;
    int glare = 0;
};
struct Purse {
    int coins = 7;
};
struct Line {
    std::string words;
};

struct Options {
    static constexpr bool local = true;
    struct Result {
        int changes = 0;
    };

    int changes = 0;
    int coins_seen = 0;

    void load(Tick& t) {
        coins_seen = t.world().shared<Purse>().coins;
        t.play("open");
    }
    void update(Tick& t) {
        if (t.input.pressed("fire")) {
            t.shared<Eyes>().glare += 1;
            t.set_volume("music", 0.25f);
            t.send(Line{"changed"});
            changes += 1;
        }
        if (t.input.pressed("back")) t.pop(Result{changes});
        if (t.input.pressed("confirm")) t.save_game("slot");
        if (t.input.pressed("pause")) t.quit();
        if (t.input.pressed("move")) t.shared<Purse>().coins = 0;
    }
    void draw(Canvas& c) const { c.rect({0, 0, 1, 1}); }
};

struct Chat {
    static constexpr bool local = true;
    static constexpr bool overlay = true;
    static constexpr auto beneath = Beneath::running;

    void update(Tick& t) const {
        t.text_entry({});
        if (t.input.pressed("confirm")) t.send(Line{"hello"});
    }
    void draw(Canvas& c) const { c.rect({0, 0, 1, 1}); }
};

struct Meadow {
    int updates = 0;
    int presses = 0;
    std::string heard;

    void update(Tick& t) {
        updates += 1;
        presses += t.input.pressed("back") || t.input.pressed("confirm") ? 1 : 0;
        heard += t.input.text.typed;
        for (const Line& line : t.replies<Line>()) heard += line.words + " ";
        if (t.input.pressed("fire")) t.push(Options{});
        if (t.input.pressed("aim")) t.push(Options{}, transitions::fade(100_ms));
        if (t.input.pressed("move")) t.push(Chat{});
    }
    void pause(Tick& /*t*/) { heard += "pause "; }
    void resume(Tick& /*t*/) { heard += "resume "; }
    void on(Tick& /*t*/, Options::Result result) { heard += format_text("result={} ", result.changes); }
    void draw(Canvas& c) const {
        for (int i = 0; i < 10; ++i) c.rect({0, 0, 1, 1});
    }
};

using Game = Sim<Meadow, Options, Chat>;

void tap(Game& game, const std::string& action, int ticks = 1) {
    game.input().tap(action);
    game.tick(ticks);
}

TEST(LocalScenes, OnePausesTheWorldAndReachesItOnlyByInput) {
    Game game;
    tap(game, "fire");
    ASSERT_NE(game.top<Options>(), nullptr);
    EXPECT_EQ(game.depth(), 2);
    EXPECT_EQ(game.scene<Options>().coins_seen, 7);
    EXPECT_EQ(game.scene<Meadow>().heard, "pause ");
    EXPECT_EQ(detail::drawing_of(game.draw()).quads.size(), 1U);

    tap(game, "fire");
    EXPECT_TRUE(game.sounds().played("open"));
    EXPECT_EQ(game.requests<requests::Volume>().size(), 1U);
    EXPECT_EQ(game.shared<Eyes>().glare, 1);
    tap(game, "fire", 5);
    EXPECT_EQ(game.shared<Eyes>().glare, 2);
    EXPECT_EQ(game.scene<Meadow>().updates, 1);

    tap(game, "back");
    EXPECT_NE(game.top<Meadow>(), nullptr);
    EXPECT_EQ(game.scene<Meadow>().heard, "pause resume result=2 changed changed ");
    EXPECT_EQ(game.scene<Meadow>().presses, 0);
    EXPECT_EQ(detail::drawing_of(game.draw()).quads.size(), 10U);
}

TEST(LocalScenes, AreNoPartOfTheHash) {
    Game game;
    tap(game, "fire");
    Game other = game;
    other.scene<Options>().coins_seen = 99;
    other.edit_shared<Eyes>().glare = 5;
    game.tick();
    other.tick();
    EXPECT_EQ(other.hash(), game.hash());
    EXPECT_EQ(other.shared<Eyes>().glare, 5);
}

TEST(LocalScenes, TheWorldCanRunOnBeneathOneAndSeesNothingThatIsTypedInIt) {
    Game game;
    tap(game, "move", 2);
    game.input().type("private");
    tap(game, "confirm");
    EXPECT_EQ(game.scene<Meadow>().updates, 3);
    EXPECT_EQ(game.scene<Meadow>().presses, 0);
    EXPECT_EQ(game.scene<Meadow>().heard, "hello ");
    EXPECT_EQ(detail::drawing_of(game.draw()).quads.size(), 11U);
}

TEST(LocalScenes, AFadeLeavesFromTheWorld) {
    Game game;
    tap(game, "aim", 2);
    EXPECT_EQ(detail::drawing_of(game.draw()).quads.size(), 11U);
    game.tick(3);
    EXPECT_EQ(detail::drawing_of(game.draw()).quads.size(), 2U);
    game.tick(5);
    EXPECT_EQ(detail::drawing_of(game.draw()).quads.size(), 1U);
    EXPECT_EQ(game.scene<Meadow>().updates, 1);
}

TEST(LocalScenes, ASaveOfTheWholeRunKeepsThem) {
    Game game;
    tap(game, "fire");
    tap(game, "fire");
    Game loaded;
    EXPECT_THAT(loaded.load(game.save()).value(), testing::IsEmpty());
    tap(game, "back");
    tap(loaded, "back");
    EXPECT_EQ(loaded.scene<Meadow>().heard, "pause resume result=1 changed ");
    EXPECT_EQ(loaded.hash(), game.hash());
}

TEST(LocalScenes, OneCanQuitButCannotChangeTheWorldsValues) {
    Game game;
    tap(game, "fire");
    EXPECT_DEATH(tap(game, "move"), "a local scene can change only the settings.*t.send");
    EXPECT_DEATH(Game(Options{}), "Options is local, so it cannot be the first scene");
    tap(game, "pause", 5);
    EXPECT_TRUE(game.finished());
    EXPECT_EQ(game.ticks(), 2U);
}

namespace earlier {
struct Options {};
struct Meadow {
    void load(Tick& t) const { t.push(Options{}); }
};
}  // namespace earlier

TEST(LocalScenes, AStoredSceneThatHasBecomeLocalIsClosed) {
    Game game;
    EXPECT_THAT(game.load(Sim<earlier::Meadow, earlier::Options>().save()).value(),
                testing::Contains("Options: is closed, since Options is now local"));
    game.tick();
    EXPECT_EQ(game.depth(), 1);
    EXPECT_EQ(game.scene<Meadow>().heard, "resume ");
}

}  // namespace
