#include <filesystem>

#include <rondo/platform/files.hpp>

#include "arena/bot.hpp"
#include "arena/game.hpp"
#include "games/one_device.hpp"

namespace {

using namespace arena;
using namespace test;

class ArenaByOneDevice : public OneDevice {
protected:
    void launch(bool (*shows_touch)(const Simulation&) = is_flying) {
        start(std::type_identity<Game>(),
              {.scale_mode = Comfort{}.scale_mode(),
               .actions = actions(),
               .touch = touch_controls(),
               .shows_touch = shows_touch,
               .axis_angle_of = axis_angle},
              BUILD_DIR "/games/arena/assets.pak");
        wait(5);
    }

    void steer(const Helm& helm) {
        if (GetParam() == Device::keys) {
            push(axes::wasd, helm.move);
            send(ControlMoved{Keyboard::space, helm.fire ? 1.0f : 0.0f});
        } else if (GetParam() == Device::pad) {
            push(axes::left_stick, helm.move);
            push(axes::right_stick, helm.aim);
        } else {
            drag(1, {100, 250}, helm.move);
            drag(2, {480, 250}, helm.aim);
        }
        wait(1);
    }
    void pause() { press(Keyboard::escape, Gamepad::start, {610, 55}); }
};

INSTANTIATE_TEST_SUITE_P(Alone, ArenaByOneDevice, testing::Values(Device::keys, Device::pad, Device::touch),
                         device_name);

TEST_P(ArenaByOneDevice, ReachesEveryScreenAndWinsAWave) {
    launch();
    choose<Title>("Settings");
    choose<Settings>("Shake");
    EXPECT_LT(game().shared<Comfort>().shake, 1);
    choose<Settings>("Controls");
    choose<Rebinding>("Back");
    choose<Settings>("Back");
    choose<Title>("Play");

    const Playing* playing = game().top<Playing>();
    ASSERT_NE(playing, nullptr);
    const Ship& ship = *playing->entities.pool<Ship>().begin();
    press(Keyboard::left_shift, Gamepad::left_trigger, {610, 210});
    EXPECT_GT(ship.body.vel.length(), 1000);
    press(Keyboard::e, Gamepad::right_shoulder, {610, 135});
    EXPECT_EQ(playing->loadout.bombs, 1);
    for (int i = 0; i < 3600 && game().top<Playing>() != nullptr && !playing->over; ++i) {
        steer(bot_helm(*playing, ship, game().assets()));
    }
    steer({});
    wait(40);
    ASSERT_NE(game().top<Choosing>(), nullptr);
    choose_widget(drawn().widgets().at(0).labels.at(1));
    EXPECT_EQ(playing->upgrades.size(), 1);
    const std::int64_t score = playing->score;

    pause();
    choose<Paused>("Save and leave");
    choose<Title>("Continue");
    ASSERT_NE(game().top<Playing>(), nullptr);
    EXPECT_EQ(game().top<Playing>()->score, score);
    pause();
    choose<Paused>("Give up");
    choose(game().top<Paused>()->sure.panel(), "Yes, give up");
    choose_widget("Main menu");
    ASSERT_NE(game().top<Title>(), nullptr);
    EXPECT_FALSE(game().top<Title>()->can_continue);

    choose<Title>("High scores");
    choose_widget("Pilot");
    ASSERT_NE(game().top<Watching>(), nullptr);
    EXPECT_EQ(says("Enter to close"), GetParam() != Device::pad);
    confirm({320, 100});
    choose_widget("Back");
    choose<Title>("Quit");
    EXPECT_FALSE(engine->running());
}

TEST_P(ArenaByOneDevice, ContinuesAGameWhoseWindowWasClosed) {
    launch();
    choose<Title>("Endless");
    wait(200);
    const int enemies = game().find<Playing>()->enemies_alive();
    ASSERT_GT(enemies, 0);
    ASSERT_TRUE(engine->finish());

    launch();
    choose<Title>("Continue");
    ASSERT_NE(game().top<Playing>(), nullptr);
    EXPECT_EQ(game().top<Playing>()->mode, Mode::endless);
    EXPECT_GE(game().top<Playing>()->enemies_alive(), enemies);
}

TEST_P(ArenaByOneDevice, KeepsTheSavedGameThroughACrashAfterContinuingAndADoublePressOfPlay) {
    launch();
    choose<Title>("Endless");
    ASSERT_TRUE(engine->finish());
    launch();
    choose<Title>("Continue");
    wait(60);

    launch();
    ASSERT_TRUE(game().top<Title>()->can_continue);
    const Vec2 play = game().top<Title>()->menu.row_area(0, fit.view).center();
    for (int i = 0; i < 2; ++i) confirm(play);
    wait(30);
    ASSERT_NE(game().top<Title>(), nullptr);
    choose(game().top<Title>()->sure.panel(), "No, keep it");
    choose<Title>("Continue");
    ASSERT_NE(game().top<Playing>(), nullptr);
    EXPECT_EQ(game().top<Playing>()->mode, Mode::endless);
}

TEST_P(ArenaByOneDevice, OnAnUprightScreenUpIsUpAsItIsSeenAndMenusAreNotTurned) {
    phone = Vec2i{390, 844};
    launch();
    choose<Title>("Endless");
    ASSERT_EQ(game().find<Playing>()->mode, Mode::endless);
    const Ship& ship = *game().find<Playing>()->entities.pool<Ship>().begin();
    const auto seen = [&] { return framed({.zoom = art_scale}, fit.view).to_view(ship.body.pos, fit.view); };
    const Vec2 before = seen();
    for (int i = 0; i < 20; ++i) steer({.move = {0, -1}});
    EXPECT_NEAR(seen().x, before.x, 0.1f);
    EXPECT_LT(seen().y, before.y - 20);
}

class ArenaByKeys : public ArenaByOneDevice {};
INSTANTIATE_TEST_SUITE_P(Alone, ArenaByKeys, testing::Values(Device::keys), device_name);

TEST_P(ArenaByKeys, PausesWhenItsWindowLosesTheFocusAndStaysSo) {
    launch();
    choose<Title>("Play");
    for (int i = 0; i < 2; ++i) {
        send(platform::FocusLost{});
        wait(1);
        EXPECT_NE(game().top<Paused>(), nullptr);
        EXPECT_EQ(game().depth(), 2);
    }
}

TEST_P(ArenaByKeys, TheOnlyGamepadIsTheSecondOfTwoPlayers) {
    launch();
    send(platform::GamepadPlugged{});
    choose<Title>("Players: 1");
    choose<Title>("Play");
    send(ControlMoved{Gamepad::left_stick_down, 1});
    wait(20);
    ASSERT_EQ(game().find<Playing>()->entities.pool<Ship>().size(), 2);
    for (const Ship& ship : game().find<Playing>()->entities.pool<Ship>())
        EXPECT_EQ(ship.body.vel.y > 0, ship.player == 1);
}

TEST_P(ArenaByKeys, AHiddenTabSavesTheGameUntilItEnds) {
    launch();
    choose<Title>("Play");
    engine->suspend();
    launch();
    choose<Title>("Continue");
    engine->suspend();
    pause();
    choose<Paused>("Give up");
    choose(game().top<Paused>()->sure.panel(), "Yes, give up");
    engine->suspend();
    launch();
    EXPECT_FALSE(game().top<Title>()->can_continue);
}

TEST_P(ArenaByKeys, StaysAndSaysSoIfItCannotSave) {
    data.write("slots", "a file in the folder's place");
    launch();
    choose<Title>("Play");
    pause();
    choose<Paused>("Save and leave");
    EXPECT_NE(game().top<Paused>(), nullptr);
    EXPECT_TRUE(says("could not be saved"));
}

TEST_P(ArenaByKeys, GoesOnWithWhatTheFirstReleaseStored) {
    std::filesystem::copy(SOURCE_DIR "/tests/games/released", data.path(), std::filesystem::copy_options::recursive);
    launch();
    EXPECT_TRUE(says("Best 90"));
    choose<Title>("Continue");
    ASSERT_NE(game().top<Playing>(), nullptr);
    EXPECT_EQ(game().top<Playing>()->kills, 9);
    EXPECT_TRUE(says("GET READY"));
}

TEST_P(ArenaByKeys, AnEnterBeforeTheSlotsAreListedCostsNoSavedGame) {
    launch();
    choose<Title>("Endless");
    ASSERT_TRUE(engine->finish());
    start(std::type_identity<Game>(), {.actions = actions()}, BUILD_DIR "/games/arena/assets.pak");
    confirm({});
    wait(30);
    choose<Title>("Continue");
    EXPECT_EQ(game().find<Playing>()->mode, Mode::endless);
}

class ArenaByTouch : public ArenaByOneDevice {};
INSTANTIATE_TEST_SUITE_P(Alone, ArenaByTouch, testing::Values(Device::touch), device_name);

TEST_P(ArenaByTouch, HasRowsForFingersAndNamesNoKeyOnAPhone) {
    for (const Vec2i screen : {Vec2i{390, 844}, Vec2i{844, 390}}) {
        phone = screen;
        launch();
        EXPECT_GE(row_pixels<Title>(), 44);
        choose<Title>("Settings");
        EXPECT_GE(row_pixels<Settings>(), 44);
        choose<Settings>("Back");
        choose<Title>("Play");
        EXPECT_TRUE(says("Left thumb"));
        EXPECT_FALSE(says("Space"));
    }
}

TEST_P(ArenaByTouch, ShowsItsButtonsInPlayAndNotOverAMenu) {
    screenshot = data.path() + "/last.png";
    const auto picture_after = [&](std::string_view row, bool (*shows_touch)(const Simulation&)) {
        launch(shows_touch);
        choose<Title>(row);
        EXPECT_TRUE(engine->finish());
        return platform::read_file(screenshot, 1 << 24).value();
    };
    const auto never = [](const Simulation&) { return false; };
    EXPECT_TRUE(picture_after("Settings", is_flying) == picture_after("Settings", never));
    EXPECT_FALSE(picture_after("Play", is_flying) == picture_after("Play", never));
}

}  // namespace
