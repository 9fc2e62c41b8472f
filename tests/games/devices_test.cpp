#include <rondo/app/engine.hpp>
#include <rondo/platform/headless/headless_platform.hpp>

#include "arena/bot.hpp"
#include "arena/game.hpp"
#include "support/print.hpp"
#include "support/temp_dir.hpp"

namespace {

using namespace arena;
using platform::ControlMoved;
using platform::FingerMoved;

enum class Device { keys, pad, touch };

// A platform that reports a test's events. Its window is the design size, so a pixel is a unit.
struct Bench : platform::HeadlessPlatform {
    Bench() : HeadlessPlatform({640, 360}, {}) {}
    void poll(std::vector<platform::Event>& out) override {
        out = std::exchange(events, {});
        sleep(1_s / 60);
    }
    std::vector<platform::Event> events;
};

// The whole engine, played through the events of one kind of device and no other.
class ArenaByOneDevice : public testing::TestWithParam<Device> {
protected:
    template <class... Scenes>
    void launch(std::type_identity<Sim<Scenes...>> /*game*/) {
        detail::Flags flags;
        flags.headless = true;
        flags.data_dir = data.path();
        auto platform = std::make_unique<Bench>();
        bench = platform.get();
        engine.emplace(std::move(platform), RunOptions{.actions = actions(), .touch = touch_controls()}, flags);
        ASSERT_TRUE(engine->start(detail::list_scenes<Scenes...>(), BUILD_DIR "/games/arena/assets.pak"));
        if (GetParam() == Device::pad) send(platform::GamepadPlugged{});
        wait(5);
    }
    void launch() { launch(std::type_identity<Game>()); }

    [[nodiscard]] const Simulation& game() const { return engine->game(); }
    void send(platform::Event event) { bench->events.push_back(std::move(event)); }
    void wait(int frames) {
        for (int i = 0; i < frames; ++i) ASSERT_TRUE(engine->frame());
    }

    // One press, of whichever of these the device has.
    void press(Keyboard key, Gamepad button, Vec2 spot) {
        for (const bool down : {true, false}) {
            const float value = down ? 1 : 0;
            if (GetParam() == Device::keys) send(ControlMoved{key, value});
            if (GetParam() == Device::pad) send(ControlMoved{button, value});
            if (GetParam() == Device::touch)
                send(FingerMoved{9, down ? FingerMoved::Phase::down : FingerMoved::Phase::up, spot});
            wait(3);
        }
    }
    void confirm(Vec2 spot) { press(Keyboard::enter, Gamepad::south, spot); }

    template <class Scene>
    void choose(std::string_view label) {
        ASSERT_NE(game().top<Scene>(), nullptr) << label;
        const MenuPanel& menu = game().top<Scene>()->menu;
        const auto row = static_cast<int>(std::ranges::find(menu.rows(), label, &MenuRow::label) - menu.rows().begin());
        ASSERT_LT(row, std::ssize(menu.rows())) << label;
        for (int i = 0; i < 12 && GetParam() != Device::touch && menu.focus() != row; ++i) {
            press(Keyboard::down, Gamepad::dpad_down, {});
        }
        if (menu.rows()[row].kind == MenuRow::Kind::slider) {
            return press(Keyboard::left, Gamepad::dpad_left, menu.control_area(row, screen).center());
        }
        confirm(menu.row_area(row, screen).center());
        wait(30);
    }

    void push(const AxisControls& stick, Vec2 way) {
        const auto side = [&](InputControl control, float amount) {
            send(ControlMoved{control,
                              GetParam() == Device::keys ? (amount > 0.4f ? 1.0f : 0.0f) : std::max(amount, 0.0f)});
        };
        side(stick.left, -way.x);
        side(stick.right, way.x);
        side(stick.up, -way.y);
        side(stick.down, way.y);
    }
    void drag(std::uint64_t finger, Vec2 from, Vec2 way) {
        send(FingerMoved{finger, FingerMoved::Phase::up, from});
        if (way == Vec2{}) return;
        send(FingerMoved{finger, FingerMoved::Phase::down, from});
        send(FingerMoved{finger, FingerMoved::Phase::moved, from + way * 45});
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

    test::TempDir data;
    Bench* bench = nullptr;
    std::optional<detail::Engine> engine;
};

std::string name_of(const testing::TestParamInfo<Device>& device) {
    return std::array{"Keys", "Pad", "Touch"}[std::to_underlying(device.param)];
}
INSTANTIATE_TEST_SUITE_P(Alone, ArenaByOneDevice, testing::Values(Device::keys, Device::pad, Device::touch), name_of);

TEST_P(ArenaByOneDevice, ReachesEveryScreenAndWinsAWave) {
    launch();
    choose<Title>("Settings");
    choose<Settings>("Screen shake");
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
    confirm(game().top<Choosing>()->card(0).center());
    EXPECT_EQ(playing->upgrades.size(), 1);
    const std::int64_t score = playing->score;

    pause();
    choose<Paused>("Save and leave");
    choose<Title>("Continue");
    choose<Paused>("Resume");
    ASSERT_NE(game().top<Playing>(), nullptr);
    EXPECT_EQ(game().top<Playing>()->score, score);
    pause();
    choose<Paused>("Give up");
    choose<GameOver>("Main menu");
    ASSERT_NE(game().top<Title>(), nullptr);
    EXPECT_FALSE(game().top<Title>()->can_continue);

    choose<Title>("High scores");
    choose<Scores>("");
    ASSERT_NE(game().top<Watching>(), nullptr);
    confirm({320, 100});
    choose<Scores>("Back");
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

}  // namespace
