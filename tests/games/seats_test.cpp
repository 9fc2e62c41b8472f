#include "games/seats.hpp"

#include "arena/bot.hpp"
#include "arena/game.hpp"

namespace {

using namespace arena;

// A window of the design size, an odd one with a gamepad, and a phone held each way.
class ArenaAtFourSeats : public testing::Test, protected test::Seats<Game> {
protected:
    void SetUp() override {
        const Game game({.actions = actions(), .assets = open_assets(BUILD_DIR "/games/arena/assets.pak").value()});
        const ScaleMode mode = Comfort{}.scale_mode();
        add(game, mode, wide_screen.size(), {640, 360});
        add(game, mode, wide_screen.size(), {1237, 411});
        add(game, mode, wide_screen.size(), {390, 844}, true);
        add(game, mode, wide_screen.size(), {844, 390}, true);
        games[1].input().device(InputDevice::gamepad);
        games[2].input().device(InputDevice::touch);
        wait(30);
    }

    // Each lowers the sliders by another amount.
    template <class Opener>
    void change_settings() {
        choose<Opener>("Settings");
        for (const char* slider : {"Music", "Effects", "Shake", "Flashes"}) {
            go_to<Settings>(slider);
            nudge({-1, 0}, {0, 1, 2, 4});
        }
        choose<Settings>("Controls");
        choose<Rebinding>("Dash");
        const std::array<InputControl, 4> chosen{Keyboard::q, Gamepad::west, Keyboard::r, Keyboard::t};
        tick(1, [&](Game& game, int seat) { game.input().control(chosen.at(seat)); });
        for (const Game& game : games) EXPECT_EQ(game.requests<requests::Rebind>().size(), 1U);
        wait(30);
        tap("back");
        tap("back");
    }
    template <class Scene>
    void bot_plays_until() {
        for (int i = 0; i < 6000 && games[0].top<Scene>() == nullptr; ++i) bot_plays(1);
        ASSERT_NE(games[0].top<Scene>(), nullptr);
    }
    // It looks at the first seat's game alone, so that all get the very same actions.
    void bot_plays(int ticks) {
        for (int i = 0; i < ticks; ++i) {
            for (Game& game : games) play_as_bot(games[0], game.input());
            wait(1);
        }
        for (Game& game : games) {
            game.input().axis("move", {});
            game.input().axis("aim", {});
            game.input().release("fire");
        }
    }
};

TEST_F(ArenaAtFourSeats, HasOneHashAtEveryTickFromTheTitleToGameOverAndBack) {
    change_settings<Title>();
    EXPECT_EQ(games[0].shared<Comfort>().shake, 1);
    EXPECT_EQ(games[3].shared<Comfort>().shake, 0);
    choose<Title>("Play");
    bot_plays(300);
    tap("bomb");
    tap("pause");
    change_settings<Paused>();
    choose<Paused>("Save and leave");
    wait(40);
    choose<Title>("Continue");
    bot_plays_until<Choosing>();
    bot_plays_until<Playing>();

    for (int i = 0; i < 7200 && games[0].top<Watching>() == nullptr; ++i) wait(1);  // the ship is left to its fate
    ASSERT_NE(games[0].top<Watching>(), nullptr);
    wait(60);
    tap("confirm");
    nudge({0, 1}, std::vector(games.size(), 2));  // to "Main menu"
    tap("confirm");
    wait(40);
    choose<Title>("High scores");
    tap("confirm");
    wait(60);
    EXPECT_NE(games[0].top<Watching>(), nullptr);
}

TEST_F(ArenaAtFourSeats, TheMouseAimsAlikeInEveryWideWindow) {
    games.resize(2, games[0]);
    add(games[0], Comfort{}.scale_mode(), wide_screen.size(), {1001, 777});
    choose<Title>("Play");
    tick(600, [](Game& game, int /*seat*/) {
        game.input().pointer(Rng(game.ticks() / 10).point_in(wide_screen));
        game.input().press("fire");
    });
    EXPECT_TRUE(games[0].scene<Playing>().entities.pool<Ship>().begin()->mouse_aims);
}

}  // namespace
