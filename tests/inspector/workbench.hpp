#pragma once

#include <rondo/app/desktop/desktop_engine.hpp>
#include <rondo/app/run.hpp>
#include <rondo/platform/audio_device.hpp>
#include <rondo/platform/headless/headless_platform.hpp>

#include "support/print.hpp"

namespace test {

using namespace rondo;
using namespace rondo::platform;

/// A platform whose events a test gives, and whose sound it pulls by hand.
struct Desk : HeadlessPlatform {
    struct Speaker : AudioDevice {
        explicit Speaker(AudioSource*& place) : source(place) {}
        void start(AudioSource& started) override { source = &started; }

        AudioSource*& source;
    };

    Desk() : HeadlessPlatform(state_at_start.pixels, 1_s / 60) {}

    void poll(std::vector<Event>& out) override {
        HeadlessPlatform::poll(out);
        out = std::exchange(events, {});
    }
    WindowState window() override { return state; }
    void set_text_entry(std::optional<Rect> field) override { typing = field.has_value(); }
    std::unique_ptr<AudioDevice> open_audio() override { return std::make_unique<Speaker>(source); }

    static constexpr WindowState state_at_start{.pixels = {1280, 720}};
    WindowState state = state_at_start;
    std::vector<Event> events;
    bool typing = false;
    AudioSource* source = nullptr;
};

/// The engine on a `Desk`, and a developer who reads the panels and points at their words.
template <class Scene>
class Workbench {
public:
    explicit Workbench(detail::Flags flags = {}, RunOptions options = {}, const std::string& pak = "") {
        auto platform = std::make_unique<Desk>();
        desk = platform.get();
        engine.emplace(std::move(platform), std::move(options), std::move(flags));
        EXPECT_EQ(error_of(engine->start(detail::list_scenes<Scene>(), pak)), "(no error)");
        detail::attach_inspector(*engine);
    }

    void frame(std::vector<Event> events = {}) {
        desk->events = std::move(events);
        ASSERT_TRUE(engine->frame());
    }
    void run(int frames) {
        for (int i = 0; i < frames; ++i) frame();
    }
    /// Dear ImGui takes a press and its release in different frames, and lays some things out a frame late.
    void tap(InputControl control) {
        frame({ControlMoved{control, 1}, ControlMoved{control, 0}});
        run(4);
    }
    void click(Vec2 pixel) {
        frame({PointerMoved{pixel}});
        tap(MouseButton::left);
    }
    void click(std::string_view words) { click(place_of(words)); }
    /// Replaces the value in the row of this name.
    void type(std::string_view name, const std::string& text) {
        click(value_of(name));
        ASSERT_TRUE(desk->typing) << name;
        frame({ControlMoved{Keyboard::left_ctrl, 1}});
        tap(Keyboard::a);
        frame({ControlMoved{Keyboard::left_ctrl, 0}});
        frame({TextTyped{text}});
        tap(Keyboard::enter);
    }

    /// What the inspector adds to a frame.
    [[nodiscard]] DrawList overlay() {
        DrawList list;
        const Vec2i pixels = desk->state.pixels;
        list.begin(pixels, engine->inspection().fitted(scale_modes::letterbox(pixels, {640, 360}, {0.5f, 0.5f})), {});
        engine->inspection().draw(list, 1);
        return list;
    }
    /// The panels' letters, in the order drawn and without spaces.
    [[nodiscard]] std::string words() {
        std::string all;
        for (const DrawnText& letter : overlay().texts()) all += letter.text;
        return all;
    }
    [[nodiscard]] Vec2 place_of(std::string_view wanted) {
        const std::size_t place = words().find(wanted);
        if (place != std::string::npos) return overlay().texts()[place].pos + Vec2{3, 8};
        ADD_FAILURE() << "no '" << wanted << "' in " << words();
        return {};
    }
    /// The start of the second column, in the row of this name.
    [[nodiscard]] Vec2 value_of(std::string_view name) { return {place_of("scene").x + 6, place_of(name).y}; }

    [[nodiscard]] const Simulation& game() const { return engine->game(); }
    [[nodiscard]] const Scene& scene() const { return *game().template find<Scene>(); }

    Desk* desk = nullptr;
    std::optional<detail::DesktopEngine> engine;
};

}  // namespace test
