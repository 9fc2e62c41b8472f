#pragma once

#include <cstdint>
#include <variant>

namespace rondo {

// clang-format off

/// A key by its place, named as on a US keyboard: `w` is the key above `s` in every layout. The numbers are USB's.
enum class Keyboard : std::uint8_t {
    a = 4, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
    digit_1, digit_2, digit_3, digit_4, digit_5, digit_6, digit_7, digit_8, digit_9, digit_0,
    enter, escape, backspace, tab, space, minus, equals, left_bracket, right_bracket, backslash,
    semicolon = 51, apostrophe, grave, comma, period, slash, caps_lock,
    f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12,
    print_screen, scroll_lock, pause, insert, home, page_up, forward_delete, end, page_down,
    right, left, down, up,
    num_lock, keypad_divide, keypad_multiply, keypad_minus, keypad_plus, keypad_enter,
    keypad_1, keypad_2, keypad_3, keypad_4, keypad_5, keypad_6, keypad_7, keypad_8, keypad_9, keypad_0, keypad_period,
    iso_backslash, menu,
    left_ctrl = 224, left_shift, left_alt, left_meta, right_ctrl, right_shift, right_alt, right_meta,
};

/// A mouse button. A notch of the wheel is a press and a release.
enum class MouseButton : std::uint8_t { left, middle, right, back, forward, wheel_up, wheel_down };

/// A gamepad's control by its place: `south` is A on an Xbox pad and Cross on a PlayStation's. A stick is four of them.
enum class Gamepad : std::uint8_t {
    south, east, west, north, select, guide, start, left_stick_press, right_stick_press, left_shoulder, right_shoulder,
    dpad_up, dpad_down, dpad_left, dpad_right, left_trigger, right_trigger,
    left_stick_left, left_stick_right, left_stick_up, left_stick_down,
    right_stick_left, right_stick_right, right_stick_up, right_stick_down,
};

// clang-format on

/// Anything that a player can press.
using InputControl = std::variant<Keyboard, MouseButton, Gamepad>;

/// What a player plays with. A pen counts as a mouse.
enum class InputDevice : std::uint8_t { keyboard, mouse, gamepad, touch };

/// The kind of device that has a control.
[[nodiscard]] constexpr InputDevice device_of(InputControl control) {
    if (std::holds_alternative<Keyboard>(control)) return InputDevice::keyboard;
    return std::holds_alternative<MouseButton>(control) ? InputDevice::mouse : InputDevice::gamepad;
}

/// Which way a control pushes an axis action; `none` for a button action.
enum class AxisSide : std::uint8_t { none, left, right, up, down };

/// Four controls that steer an axis.
struct AxisControls {
    InputControl left{};
    InputControl right{};
    InputControl up{};
    InputControl down{};
};

/// The usual ways to steer.
namespace axes {
inline constexpr AxisControls wasd{Keyboard::a, Keyboard::d, Keyboard::w, Keyboard::s};
inline constexpr AxisControls arrows{Keyboard::left, Keyboard::right, Keyboard::up, Keyboard::down};
inline constexpr AxisControls dpad{Gamepad::dpad_left, Gamepad::dpad_right, Gamepad::dpad_up, Gamepad::dpad_down};
inline constexpr AxisControls left_stick{Gamepad::left_stick_left, Gamepad::left_stick_right, Gamepad::left_stick_up,
                                         Gamepad::left_stick_down};
inline constexpr AxisControls right_stick{Gamepad::right_stick_left, Gamepad::right_stick_right,
                                          Gamepad::right_stick_up, Gamepad::right_stick_down};
}  // namespace axes

}  // namespace rondo
