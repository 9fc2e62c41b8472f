#include "store/sitting.hpp"
#include "store/visit.hpp"

namespace players {
namespace {

using namespace rondo;
using namespace rondo::platform;
using test::Sitting;
using test::Visit;
using testing::ElementsAre;
using testing::HasSubstr;

struct Purse {
    static constexpr auto shared_for = SharedFor::profile;
    int gold = 0;
};
struct Score {
    int points = 0;
};

struct Party {
    void update(Tick& t) const {
        for (int player = 0; player < max_players; ++player) {
            if (!t.input.player(player).pressed("fire")) continue;
            t.shared<Purse>(player).gold += 1;
            t.shared<Score>(player).points += 10;
        }
        if (t.input.pressed("confirm")) t.save_game("slot");
        if (t.input.pressed("back")) t.load_game("slot");
    }
    void draw(Canvas& c) const { c.text({}, "gold {}", c.shared<Purse>(7).gold); }
};

Sim<Party> after_fire_of(int player) {
    Sim<Party> sim;
    sim.input().player(player).tap("fire");
    sim.tick();
    return sim;
}

TEST(Profiles, EachPlayerHasTheirOwnAndPlayerZerosIsTheGamesOne) {
    Sim<Party> sim = after_fire_of(7);
    EXPECT_EQ(sim.shared<Purse>(7).gold, 1);
    EXPECT_EQ(sim.shared<Purse>().gold, 0);
    EXPECT_TRUE(sim.draw().says("gold 1"));
    sim.edit_shared<Purse>(0).gold = 5;
    EXPECT_EQ(sim.shared<Purse>().gold, 5);
    EXPECT_DEATH(std::ignore = sim.shared<Purse>(8), "no player 8; count them from 0 to 7");
}

TEST(Profiles, TheyAreHashedByOwnerAndSaved) {
    EXPECT_NE(after_fire_of(2).hash(), after_fire_of(3).hash());
    const Sim<Party> played = after_fire_of(2);
    Sim<Party> loaded;
    ASSERT_TRUE(loaded.load(played.save()));
    EXPECT_EQ(loaded.hash(), played.hash());
    loaded.input().player(2).tap("fire");
    loaded.tick();
    EXPECT_EQ(loaded.shared<Purse>(2).gold, 2);
    EXPECT_EQ(loaded.shared<Purse>(3).gold, 0);
    EXPECT_EQ(played.shared<Purse>(2).gold, 1);
}

TEST(Profiles, ASlotTakesBackAPlayersValuesOfTheRunButNotTheirProfile) {
    Sim<Party> sim = after_fire_of(2);
    for (const auto& [player, action] : {std::pair{0, "confirm"}, {2, "fire"}, {0, "back"}}) {
        sim.input().player(player).tap(std::string(action));
        sim.tick(2);
    }
    EXPECT_EQ(sim.shared<Score>(2).points, 10);
    EXPECT_EQ(sim.shared<Purse>(2).gold, 2);
}

TEST(Profiles, CouchPlayersFindTheirsAgainEvenAfterARunWithoutThemAndAReplayBringsThem) {
    const test::TempDir home;
    const auto play = [&](const std::vector<int>& who) {
        const auto fire = [&](const Simulation& /*game*/, VirtualInput input) {
            for (const int player : who) input.player(player).tap("fire");
        };
        Sitting<Party> run({.before_tick = fire},
                           {.headless = true, .record = home / "run", .data_dir = home / "data"});
        const Simulation& game = run.frame();
        const std::array gold{game.shared<Purse>().gold, game.shared<Purse>(1).gold, game.shared<Purse>(7).gold};
        run.finish();
        return gold;
    };
    EXPECT_THAT(play({0, 1, 7}), ElementsAre(1, 1, 1));
    EXPECT_THAT(play({0}), ElementsAre(2, 1, 1));
    EXPECT_THAT(play({7}), ElementsAre(2, 1, 2));

    Sitting<Party> replay({}, {.headless = true, .replay = home / "run"});
    EXPECT_EQ(replay.frame().shared<Purse>(7).gold, 2);
    replay.finish();
}

TEST(Profiles, AGuestsSeatStoresItsOwnPlayersAndNeverTheHosts) {
    const test::TempDir home;
    {
        Visit run(home.path());
        for (const int player : {0, 1, 2, 3}) run.shared.get<Purse>(player).gold = 100 + player;
        run.data.note(run.shared, {}, std::array{2, 3});
        ASSERT_TRUE(run.data.flush());
    }
    Visit next(home.path());
    EXPECT_EQ(next.get<Purse>().gold, 102);
    EXPECT_EQ(next.shared.get<Purse>(1).gold, 103);
    EXPECT_EQ(next.shared.get<Purse>(2).gold, 0);
}

TEST(Profiles, WhatABuildCannotReadOfAPlayersStays) {
    const test::TempDir home;
    home.write("profile.json",
               R"({"rondo_profile": 1, "shared": {"player 2": "torn", "player 9": {"Purse": {"gold": 99}},
                                   "player 1": {"Hats": 77, "Purse": {"gold": 1, "gems": 55}}}})");
    {
        Visit run(home.path());
        for (const int player : {1, 2}) run.shared.get<Purse>(player).gold += 3;
        run.store();
    }
    Visit next(home.path());
    EXPECT_EQ(next.shared.get<Purse>(1).gold, 4);
    EXPECT_EQ(next.shared.get<Purse>(2).gold, 3);
    EXPECT_THAT(test::content_of(home / "profile.json"),
                testing::AllOf(HasSubstr("torn"), HasSubstr("99"), HasSubstr("77"), HasSubstr("55")));
}

struct Coop {
    void load(Tick& t) const { t.set_local_players(2); }
    void update(Tick& t) const {
        if (t.input.pressed("back")) t.pop();
        if (t.input.player(1).pressed("fire")) t.shared<Score>(1).points += 1;
    }
    void draw(Canvas& c) const { c.text({}, "second {}", c.device(1) == InputDevice::gamepad ? "pad" : "keys"); }
};
struct Lobby {
    int starts = 0;
    void update(Tick& t) {
        if (!t.input.pressed("confirm")) return;
        starts += 1;
        t.push(Coop{});
    }
    void draw(Canvas& c) const { c.text({}, "first {}", c.device() == InputDevice::gamepad ? "pad" : "keys"); }
};

std::vector<Event> tap(InputControl control) { return {ControlMoved{control, 1, 5}, ControlMoved{control, 0, 5}}; }

TEST(LocalPlayers, TheOnlyGamepadIsTheSecondPlayersWhileASceneForTwoLasts) {
    Sitting<Lobby, Coop> run({}, {.headless = true});
    run.frame({GamepadPlugged{5}});
    run.frame(tap(Gamepad::south));
    EXPECT_EQ(run.frame(tap(Gamepad::south)).shared<Score>(1).points, 1);
    run.frame(tap(Keyboard::escape));
    EXPECT_EQ(run.frame(tap(Gamepad::south)).find<Lobby>()->starts, 2);
}

TEST(LocalPlayers, ALoadedGameStillHasItsNumber) {
    const test::TempDir home;
    {
        Sitting<Lobby, Coop> run({}, {.headless = true, .save_state = home / "save"});
        run.frame(tap(Keyboard::enter));
        run.finish();
    }
    Sitting<Lobby, Coop> run({}, {.headless = true, .load_state = home / "save"});
    run.frame({GamepadPlugged{5}});
    EXPECT_EQ(run.frame(tap(Gamepad::south)).shared<Score>(1).points, 1);
}

TEST(LocalPlayers, APictureKnowsEachOnesDeviceAndTheHashDoesNot) {
    Sim<Lobby, Coop> keys;
    Sim<Lobby, Coop> pad;
    pad.input().device(InputDevice::gamepad);
    keys.tick();
    pad.tick();
    EXPECT_TRUE(keys.draw().says("first keys"));
    EXPECT_TRUE(pad.draw().says("first pad"));
    EXPECT_EQ(keys.hash(), pad.hash());

    keys.input().tap("confirm");
    keys.input().player(1).device(InputDevice::gamepad);
    keys.tick();
    EXPECT_TRUE(keys.draw().says("second pad"));
}

}  // namespace
}  // namespace players
