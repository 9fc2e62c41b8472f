#pragma once

#include <rondo/app/desktop/desktop_engine.hpp>
#include <rondo/platform/headless/headless_platform.hpp>
#include <rondo/sim.hpp>

#include "support/print.hpp"
#include "support/temp_dir.hpp"
#include "support/world.hpp"

namespace test {

enum class Device : std::uint8_t { keys, pad, touch };

/// Names a test after its device.
inline std::string device_name(const testing::TestParamInfo<Device>& device) {
    return std::array{"Keys", "Pad", "Touch"}[std::to_underlying(device.param)];
}

/// The whole engine, played through the events of one kind of device and no other. A frame is a tick. Unless it is a
/// phone's, its window is the design size, so a pixel is a unit.
class OneDevice : public testing::TestWithParam<Device> {
protected:
    using ControlMoved = rondo::platform::ControlMoved;
    using FingerMoved = rondo::platform::FingerMoved;
    using Gamepad = rondo::Gamepad;
    using Keyboard = rondo::Keyboard;
    using Vec2 = rondo::Vec2;

    /// Starts a game, or starts it again on the same data folder.
    template <class... Scenes>
    void start(std::type_identity<rondo::Sim<Scenes...>> /*game*/, const rondo::RunOptions& options, const char* pak) {
        rondo::detail::Flags flags;
        flags.headless = true;
        flags.data_dir = data.path();
        flags.screenshot = screenshot;
        fit = options.scale_mode(phone.value_or(options.size), options.size, options.anchor);
        auto platform = std::make_unique<Bench>(phone.value_or(options.size));
        bench_ = platform.get();
        engine.emplace(std::move(platform), options, flags);
        ASSERT_TRUE(engine->start(rondo::detail::list_scenes<Scenes...>(), pak));
        if (GetParam() == Device::pad) send(rondo::platform::GamepadPlugged{});
        if (phone) send(rondo::platform::TouchFirst{});
    }

    [[nodiscard]] const rondo::Simulation& game() const { return engine->game(); }
    void send(rondo::platform::Event event) { bench_->events.push_back(std::move(event)); }
    void wait(int frames) {
        for (int i = 0; i < frames; ++i) ASSERT_TRUE(engine->frame());
    }

    /// Holds down, or lets go of, whichever of these the device has.
    void hold(Keyboard key, Gamepad button, Vec2 spot, bool down, std::uint64_t finger = 9) {
        const float value = down ? 1 : 0;
        if (GetParam() == Device::keys) send(ControlMoved{key, value});
        if (GetParam() == Device::pad) send(ControlMoved{button, value});
        if (GetParam() == Device::touch)
            send(FingerMoved{finger, down ? FingerMoved::Phase::down : FingerMoved::Phase::up, spot});
    }
    void press(Keyboard key, Gamepad button, Vec2 spot) {
        for (const bool down : {true, false}) {
            hold(key, button, spot, down);
            wait(3);
        }
    }
    void confirm(Vec2 spot) { press(Keyboard::enter, Gamepad::south, spot); }

    /// Presses a row of the top scene's menu, or lowers a slider.
    template <class Scene>
    void choose(std::string_view label) {
        ASSERT_NE(game().top<Scene>(), nullptr) << label;
        choose(game().top<Scene>()->menu, label);
    }
    void choose(const rondo::MenuPanel& menu, std::string_view label) {
        const auto& rows = menu.rows();
        const auto row = static_cast<int>(std::ranges::find(rows, label, &rondo::MenuRow::label) - rows.begin());
        ASSERT_LT(row, std::ssize(rows)) << label;
        for (int i = 0; i < 12 && GetParam() != Device::touch && menu.focus() != row; ++i) {
            press(Keyboard::down, Gamepad::dpad_down, {});
        }
        if (GetParam() == Device::touch) scroll_to(menu, row);
        if (rows[row].kind == rondo::MenuRow::Kind::slider) {
            return press(Keyboard::left, Gamepad::dpad_left, fit.to_pixels(menu.control_area(row, fit.view).center()));
        }
        confirm(fit.to_pixels(menu.row_area(row, fit.view).at({0.7f, 0.5f})));
        wait(30);
    }
    /// Presses a widget of a `UiScreen`.
    void choose_widget(std::string_view label) {
        ASSERT_TRUE(drawn().widget(label)) << label;
        for (int i = 0; i < 12 && GetParam() != Device::touch && !drawn().widget(label)->focused; ++i)
            press(Keyboard::down, Gamepad::dpad_down, {});
        confirm(fit.to_pixels(drawn().widget(label)->spot));
        wait(30);
    }
    /// Drags a list until a row is in sight.
    void scroll_to(const rondo::MenuPanel& menu, int row) {
        const rondo::Rect list = fit.to_pixels(menu.list_area(fit.view));
        const Vec2 middle = fit.to_pixels(menu.row_area(row, fit.view).center());
        if (list.contains(middle)) return;
        const Vec2 from{list.x + 4, list.center().y};
        const Vec2 to = from + list.center() - middle;
        for (const FingerMoved& event : {FingerMoved{9, FingerMoved::Phase::down, from},
                                         {9, FingerMoved::Phase::moved, to},
                                         {9, FingerMoved::Phase::up, to}}) {
            send(event);
            wait(1);
        }
    }
    /// The height of a row of the top scene's menu, in pixels.
    template <class Scene>
    [[nodiscard]] float row_pixels() const {
        return game().top<Scene>()->menu.row_area(0, fit.view).h * fit.scale.y;
    }
    /// Whether the game draws these words.
    [[nodiscard]] bool says(std::string_view words) const { return drawn().says(words); }
    [[nodiscard]] rondo::DrawList drawn() const {
        rondo::DrawList list;
        list.begin({1, 1}, fit, rondo::colors::black);
        rondo::detail::drawing_of(list).widgets.emplace();
        rondo::detail::SimulationParts::local(game()).draw(world_of(game()), list, 1, nullptr);
        return list;
    }

    /// Holds four keys, or a gamepad's stick, this way.
    void push(const rondo::AxisControls& stick, Vec2 way) {
        const auto side = [&](rondo::InputControl control, float amount) {
            send(ControlMoved{control,
                              GetParam() == Device::keys ? (amount > 0.4f ? 1.0f : 0.0f) : std::max(amount, 0.0f)});
        };
        side(stick.left, -way.x);
        side(stick.right, way.x);
        side(stick.up, -way.y);
        side(stick.down, way.y);
    }
    /// Likewise, the stick under a finger.
    void drag(std::uint64_t finger, Vec2 from, Vec2 way) {
        send(FingerMoved{finger, FingerMoved::Phase::up, from});
        if (way == Vec2{}) return;
        send(FingerMoved{finger, FingerMoved::Phase::down, from});
        send(FingerMoved{finger, FingerMoved::Phase::moved, from + way * (fit.view.h / 8)});
    }

    TempDir data;
    std::string screenshot;             ///< The file for the last frame of the games that start from now on, if any.
    std::optional<rondo::Vec2i> phone;  ///< The screen of those games, in points, if they are on one.
    std::optional<rondo::detail::DesktopEngine> engine;
    rondo::ViewFit fit;

private:
    struct Bench : rondo::platform::HeadlessPlatform {
        explicit Bench(rondo::Vec2i pixels) : HeadlessPlatform(pixels, {}) {}
        void poll(std::vector<rondo::platform::Event>& out) override {
            out = std::exchange(events, {});
            sleep(rondo::Duration{rondo::Duration::per_second / 60});
        }
        std::vector<rondo::platform::Event> events;
    };

    Bench* bench_ = nullptr;
};

}  // namespace test
