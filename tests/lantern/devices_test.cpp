#include <filesystem>
#include <sstream>

#include "games/one_device.hpp"
#include "lantern/controls.hpp"
#include "lantern/look.hpp"
#include "lantern/replays/bot.hpp"

namespace lantern {
namespace {

using test::Device;

// Where the thumbs go.
constexpr Vec2 stick_spot{50, 140};
constexpr Vec2 jump_spot{294, 135};
constexpr Vec2 rewind_spot{243, 146};
constexpr Vec2 pause_spot{304, 18};
constexpr Vec2 bare_spot{200, 90};

class LanternByOneDevice : public test::OneDevice {
protected:
    void launch() {
        start(std::type_identity<Game>(),
              {.size = design_size,
               .scale_mode = whole_pixels,
               .actions = actions(),
               .touch = touch_controls(),
               .shows_touch = is_on_foot},
              LANTERN_PAK);
    }

    void steer(Vec2 way) {
        if (GetParam() == Device::touch) return drag(1, stick_spot, way);
        push(GetParam() == Device::keys ? axes::wasd : axes::left_stick, way);
    }
    void pause() { press(Keyboard::escape, Gamepad::start, pause_spot); }

    // A finger has to find the row that a key would press.
    [[nodiscard]] Vec2 confirm_spot() const {
        for (const DrawnWidget& widget : drawn().widgets()) {
            if (widget.focused) return widget.spot;
        }
        return bare_spot;
    }

    // Turns each line of the bot's script into this device's events.
    void perform(const std::string& script) {
        std::istringstream lines(script);
        for (std::string line; std::getline(lines, line);) {
            std::istringstream words(line);
            int tick = 0;
            std::string verb;
            std::string action;
            if (!(words >> tick >> verb >> action)) continue;  // a comment
            wait(tick - 1 - static_cast<int>(game().ticks()));
            if (Vec2 way; words >> way.x >> way.y) {
                steer(way);
            } else if (action == "jump") {
                hold(Keyboard::space, Gamepad::south, jump_spot, verb == "press", 2);
            } else if (action == "rewind") {
                hold(Keyboard::x, Gamepad::west, rewind_spot, verb == "press", 3);
            } else {
                ASSERT_EQ(action, "confirm");
                for (const bool down : {true, false}) hold(Keyboard::enter, Gamepad::south, confirm_spot(), down);
            }
        }
    }
};

INSTANTIATE_TEST_SUITE_P(Alone, LanternByOneDevice, testing::Values(Device::keys, Device::pad, Device::touch),
                         test::device_name);

TEST_P(LanternByOneDevice, PlaysFromTheTitleToTheEnd) {
    Bot bot{new_game(open_assets(LANTERN_PAK).value())};
    play_through(bot);
    launch();
    perform(bot.script);
    wait(60);
    ASSERT_NE(game().top<Ending>(), nullptr);
    EXPECT_FALSE(game().top<Ending>()->farewell.talk.running());
    EXPECT_EQ(game().shared<Journey>().turned_back, bot.game.shared<Journey>().turned_back);
    EXPECT_EQ(std::to_underlying(game().shared<Hands>().on), std::to_underlying(GetParam()));

    confirm(bare_spot);
    EXPECT_NE(game().top<Title>(), nullptr);
}

TEST_P(LanternByOneDevice, WorksEveryMenu) {
    launch();
    wait(5);
    choose<Title>("menu.options");
    choose<Options>("menu.music");
    EXPECT_LT(game().top<Options>()->menu.rows().at(1).amount, 1);
    choose<Options>("menu.language");
    choose<Options>("menu.controls");
    EXPECT_TRUE(says("Durch ein Brett fallen"));
    confirm(bare_spot);
    choose<Options>("menu.back");
    EXPECT_TRUE(says("Neue Reise"));
    choose<Title>("menu.new");
    wait(30);

    const auto x = [&] { return game().find<Level>()->hero.body.pos.x; };
    const float first = x();
    steer({1, 0});
    wait(30);
    steer({});
    wait(10);
    const float reached = x();
    ASSERT_GT(reached, first + 30);

    pause();
    choose<Pause>("menu.save");
    wait(10);
    choose<Title>("menu.continue");
    ASSERT_NE(game().top<Level>(), nullptr);
    EXPECT_EQ(x(), reached);
    EXPECT_TRUE(game().top<Level>()->hero.footing.on_floor) << "the press that went on was taken for a jump";

    pause();
    choose<Pause>("menu.lamp");
    ASSERT_NE(game().top<Level>(), nullptr);
    EXPECT_EQ(x(), first);
}

TEST_P(LanternByOneDevice, ADoublePressOfNewJourneyLosesNothing) {
    std::filesystem::copy(LANTERN_SOURCE "/../../tests/lantern/released", data.path(),
                          std::filesystem::copy_options::recursive);
    launch();
    wait(5);
    press(Keyboard::down, Gamepad::dpad_down, {});
    const Vec2 row = game().top<Title>()->menu.row_area(1, fit.view).center();
    for (int i = 0; i < 2; ++i) confirm(row);
    wait(30);
    ASSERT_NE(game().top<Title>(), nullptr);
    choose(game().top<Title>()->sure.panel(), "menu.no");

    // The first release saved this one, with its pause menu open.
    choose<Title>("menu.continue");
    ASSERT_NE(game().top<Level>(), nullptr);
    EXPECT_NEAR(game().top<Level>()->hero.body.pos.x, 146, 0.1f);
    EXPECT_FALSE(game().top<Level>()->gauges->hidden);
}

TEST_P(LanternByOneDevice, PausesWhenItLosesTheFocusAndGoesOnWhereItsWindowWasClosed) {
    launch();
    wait(5);
    choose<Title>("menu.new");
    wait(30);
    steer({1, 0});
    wait(30);
    send(platform::FocusLost{});
    wait(1);
    ASSERT_NE(game().top<Pause>(), nullptr);
    const float reached = game().find<Level>()->hero.body.pos.x;
    ASSERT_TRUE(engine->finish());

    launch();
    wait(5);
    choose<Title>("menu.continue");
    ASSERT_NE(game().top<Level>(), nullptr);
    EXPECT_NEAR(game().top<Level>()->hero.body.pos.x, reached, 5);  // she skids to a stop
}

class LanternByTouch : public LanternByOneDevice {};
INSTANTIATE_TEST_SUITE_P(Alone, LanternByTouch, testing::Values(Device::touch), test::device_name);

TEST_P(LanternByTouch, HasRowsForFingersAndNamesNoKeyOnAPhone) {
    for (const Vec2i screen : {Vec2i{390, 844}, Vec2i{844, 390}}) {
        phone = screen;
        launch();
        wait(5);
        EXPECT_GE(row_pixels<Title>(), 44);
        choose<Title>(screen.x < screen.y ? "menu.new" : "menu.continue");
        wait(30);
        confirm(fit.to_pixels(bare_spot));
        EXPECT_TRUE(says("[Stick] Run"));
        confirm({static_cast<float>(screen.x) - 50, static_cast<float>(screen.y) / 10});
        ASSERT_NE(game().top<Pause>(), nullptr);
        EXPECT_GE(row_pixels<Pause>(), 44);
    }
}

TEST_P(LanternByTouch, TappingPauseSkipsNoLine) {
    launch();
    wait(5);
    choose<Title>("menu.new");
    wait(30);
    steer({1, 0});
    for (int i = 0; i < 300 && !says("Go through"); ++i) wait(1);
    steer({0, -1});
    wait(5);
    steer({});
    wait(300);
    ASSERT_TRUE(says("There you are"));
    pause();
    choose<Pause>("menu.resume");
    EXPECT_TRUE(says("There you are"));
}

}  // namespace
}  // namespace lantern
