#include "arena/controls.hpp"

namespace arena {

std::vector<ActionSpec> actions() {
    constexpr AxisControls ijkl{Keyboard::j, Keyboard::l, Keyboard::i, Keyboard::k};
    return {
        {"dash", {Keyboard::left_shift, MouseButton::right, Gamepad::left_trigger, Gamepad::left_shoulder}},
        {"bomb", {Keyboard::e, MouseButton::middle, Gamepad::right_shoulder, Gamepad::north}},
        {.name = "move", .axis = {ijkl, axes::left_stick, axes::dpad}, .player = 1},
        {.name = "fire", .controls = {Keyboard::n, Gamepad::right_trigger, Gamepad::south}, .player = 1},
        {.name = "dash", .controls = {Keyboard::m, Gamepad::left_trigger, Gamepad::left_shoulder}, .player = 1},
        {.name = "bomb", .controls = {Keyboard::b, Gamepad::right_shoulder, Gamepad::north}, .player = 1},
    };
}

std::vector<TouchControl> touch_controls() {
    return {{"move", {0, 0, 0.5f, 1}, "Move"},
            {"aim", {0.5f, 0, 0.5f, 1}, "Fire"},
            {"pause", {0.86f, 0.08f, 0.14f, 0.16f}, "II"},
            {"bomb", {0.86f, 0.28f, 0.14f, 0.2f}, "Bomb"},
            {"dash", {0.86f, 0.48f, 0.14f, 0.2f}, "Dash"}};
}

bool aims_by_mouse(bool before, const Input& input) {
    const PointerInput& pointer = input.pointer;
    // A click is a control too, which a finger is not; and a finger cannot hover, but turning a phone moves its
    // pointer.
    if (pointer.pressed) return input.control().has_value();
    if (pointer.moved && !pointer.down && !pointer.released && input.fingertip() == 0) return true;
    const auto control = input.control();
    return before && !(control && device_of(*control) == InputDevice::gamepad);
}

Helm read_helm(const Input& input) {
    const Vec2 stick = input.axis("aim");
    const bool aiming = stick.length() > 0.25f;
    return {.move = input.axis("move"),
            .aim = aiming ? stick : Vec2{},
            .fire = aiming || input.down("fire"),
            .dash = input.pressed("dash"),
            .bomb = input.pressed("bomb")};
}

bool asks_to_pause(const Input& input) { return input.pressed("pause") || input.player(1).pressed("pause"); }

std::string controls_hint(const Canvas& c, int player) {
    const bool pad = c.device(player) == InputDevice::gamepad;
    if (c.device(player) == InputDevice::touch) return "Left thumb: move      Right thumb: aim and fire";
    const auto label = [&](HashedName action, AxisSide side = AxisSide::none) {
        return c.control_label(action, {side, player, pad});
    };
    std::string rest = format_text("{}: dash      {}: bomb", label("dash"), label("bomb"));
    if (const std::string pause = label("pause"); !pause.empty())
        rest += format_text("      {}: {}", pause, c.roster().online() ? "lobby" : "pause");
    if (pad) return format_text("Left stick: move      Right stick: aim and fire      {}", rest);
    return format_text("{}{}{}{}: move      {}{}: fire      {}", label("move", AxisSide::up),
                       label("move", AxisSide::left), label("move", AxisSide::down), label("move", AxisSide::right),
                       player == c.local_player() ? "Mouse or " : "", label("fire"), rest);
}

}  // namespace arena
