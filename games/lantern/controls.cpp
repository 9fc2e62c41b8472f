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

std::string hint_text(const Canvas& c, HashedName key) {
    const Hands::On on = c.shared<Hands>().on;
    if (on == Hands::On::screen) return localized(c, key, {{"jump", "↑"}, {"rewind", "←←"}});
    if (on == Hands::On::gamepad) return localized(c, key, {{"jump", "A"}, {"rewind", "X"}});
    return localized(c, key, {{"jump", localized(c, "space")}, {"rewind", c.control_label("rewind")}});
}

bool pushed_up(const Tick& t, bool& held) {
    const bool up = t.input.axis("move").y < -0.7f;
    return !std::exchange(held, up) && up;
}

}  // namespace lantern
