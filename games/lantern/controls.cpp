#include "lantern/controls.hpp"

#include <utility>

namespace lantern {

std::vector<ActionSpec> actions() {
    return {{"jump", {Keyboard::space, Keyboard::z, Gamepad::south}},
            {"rewind", {Keyboard::x, Keyboard::left_shift, Gamepad::west, Gamepad::left_shoulder}},
            {"confirm", {Keyboard::enter, Keyboard::space, Keyboard::z, Gamepad::south}}};
}

std::vector<TouchControl> touch_controls() {
    return {{"move", {0, 0, 0.5f, 1}},
            {"rewind", {0.68f, 0.62f, 0.16f, 0.38f}, "←←"},
            {"jump", {0.84f, 0.5f, 0.16f, 0.5f}, "↑"},
            {"pause", {0.9f, 0, 0.1f, 0.2f}, "II"}};
}

void Hands::watch(const Tick& t) {
    if (const auto control = t.input.control()) {
        on = std::holds_alternative<Gamepad>(*control) ? On::gamepad : On::keys;
    } else if (t.input.pointer.pressed) {
        on = On::screen;  // a mouse button would have been a control
    }
}

std::string hint_text(const Canvas& c, HashedName key) { return hint_text(c, key, c.shared<Hands>()); }

std::string hint_text(const Canvas& c, HashedName key, Hands hands) {
    const Hands::On on = hands.on;
    const auto named = [&](const std::string& on_keys, const std::string& on_gamepad, const std::string& on_screen) {
        return on == Hands::On::keys ? on_keys : on == Hands::On::gamepad ? on_gamepad : on_screen;
    };
    const auto way = [&](HashedName arrow, AxisSide side, HashedName stick) {
        return on == Hands::On::keys ? localized(c, arrow, {{"key", c.control_label("move", {side})}})
                                     : localized(c, stick);
    };
    const std::string run_keys = localized(
        c, "keys.run",
        {{"left", c.control_label("move", {AxisSide::left})}, {"right", c.control_label("move", {AxisSide::right})}});
    return localized(c, key,
                     {{"run", on == Hands::On::keys ? run_keys : localized(c, "stick")},
                      {"up", way("keys.up", AxisSide::up, "stick.up")},
                      {"down", way("keys.down", AxisSide::down, "stick.down")},
                      {"jump", named(localized(c, "space"), "A", "↑")},
                      {"rewind", named(c.control_label("rewind"), "X", "←←")},
                      {"next", named(localized(c, "space"), "A", localized(c, "tap"))},
                      {"pause", named("Esc", "Start", "II")}});
}

bool asks_to_pause(const Tick& t) { return t.input.pressed("pause") || !t.replies<replies::FocusLost>().empty(); }

bool reads_on(const Tick& t) {
    return t.input.pressed("confirm") || t.input.pressed("jump") || t.input.pointer.pressed;
}

bool pushed_up(const Tick& t, bool& held) {
    const bool up = t.input.axis("move").y < -0.7f;
    return !std::exchange(held, up) && up;
}

}  // namespace lantern
