#pragma once

#include <functional>

#include <rondo/sim.hpp>

#include "cooker/kitchen.hpp"

// A scene whose widgets each test lists for itself.
namespace ui_test {

using namespace rondo;
using testing::ElementsAre;
using testing::FloatNear;
using testing::IsEmpty;

inline constexpr Rect view{0, 0, 640, 360};
inline constexpr Rect room{12, 12, 616, 336};  // the view, less a margin of three quarters of an em
inline constexpr Vec2 up{0, -1};
inline constexpr Vec2 down{0, 1};
inline constexpr Vec2 left{-1, 0};
inline constexpr Vec2 right{1, 0};

using Listing = std::function<void(UiBuilder&)>;

inline Listing& listing() {
    static Listing current;
    return current;
}

struct Speak {
    std::string language;
};

struct Page {
    UiOptions options{};
    UiScreen ui{};

    void load(Tick& t) { update(t); }
    void update(Tick& t) {
        for (const Speak& asked : t.replies<Speak>()) t.set_language(asked.language);
        UiBuilder screen = ui.update(t, options);
        listing()(screen);
    }
    void draw(Canvas& c) const {
        ui.draw(c, [&](const UiDrawing& own) { c.rect(own.area, {own.focused ? colors::red : colors::green}); });
    }
};

class Screens : public test::Kitchen {
protected:
    void show(Listing widgets, UiOptions options = {}) {
        listing() = std::move(widgets);
        sim.emplace(Page{std::move(options)}, SimOptions{.assets = assets});
        sim->tick();
    }
    /// Lists a button, and notes a press of it.
    void button(UiBuilder& screen, const std::string& label, const UiBox& box = {}) {
        if (screen.button(label, box)) pressed.push_back(label);
    }
    void speak(const char* language) {
        sim->input().reply(Speak{language});
        sim->tick(2);
    }

    Rect area(std::string_view label) { return sim->draw().widget(label).value().area; }
    /// The first label of each widget that has a focus.
    std::string focus() {
        std::string labels;
        for (const DrawnWidget& widget : sim->draw().widgets()) labels += widget.focused ? widget.labels.at(0) : "";
        return labels;
    }
    DrawnText text(std::string_view words) {
        const std::vector<DrawnText> all = sim->draw().texts();
        return all.at(std::ranges::find(all, words, &DrawnText::text) - all.begin());
    }

    /// Gives where the focus then is.
    std::string nudge(Vec2 direction, int player = 0) {
        for (const Vec2 held : {direction, Vec2()}) {
            sim->input().player(player).axis("move", held);
            sim->tick();
        }
        return focus();
    }
    void tap(HashedName action, int player = 0) {
        sim->input().player(player).tap(action);
        sim->tick();
    }
    void point(Vec2 pos, bool held, int ticks = 1) {
        sim->input().pointer(pos);
        sim->input().hold_pointer(held);
        sim->tick(ticks);
    }
    void drag(Vec2 from, Vec2 to, int rest = 1) {
        point(from, true, rest);
        point(mix(from, to, 0.5f), true);
        point(to, true);
        point(to, false);
    }
    void wheel(Vec2 pos, float notches) {
        sim->input().wheel({0, notches});
        point(pos, false);
    }

    Catalog assets;
    std::optional<Sim<Page>> sim;
    std::vector<std::string> pressed;
};

}  // namespace ui_test
