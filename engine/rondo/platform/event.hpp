#pragma once

#include <cstdint>
#include <string>
#include <variant>

#include <rondo/base/math/vec2.hpp>
#include <rondo/frame/input/controls.hpp>

// What a platform reports, before any binding. Places are in the window's pixels.
namespace rondo::platform {

using GamepadId = std::uint32_t;

/// A key, button, trigger or half of a stick's axis has a new value, from 0 to 1.
struct ControlMoved {
    InputControl control{};
    float value = 0;
    GamepadId gamepad = 0;
};

struct PointerMoved {
    Vec2 pixel{};
};

struct WheelTurned {
    Vec2 notches{};
};

struct TextTyped {
    std::string text{};
    bool composing = false;
};

/// One of `edit_keys` has gone down, or repeats, during text entry.
struct EditKeyPressed {
    char key = 0;
};

struct FingerMoved {
    enum class Phase : std::uint8_t { down, moved, up };

    std::uint64_t finger = 0;
    Phase phase = Phase::moved;
    Vec2 pixel{};
};

struct GamepadPlugged {
    GamepadId gamepad = 0;
    bool present = true;
};

/// Whether fingers are the main way to point, as on a phone: known before the screen is touched.
struct TouchFirst {
    bool on = true;
};

/// The player has turned to something else. The releases of what is held will not arrive.
struct FocusLost {};

/// Keys have new labels.
struct LayoutChanged {};

struct CloseAsked {};

using Event = std::variant<ControlMoved, PointerMoved, WheelTurned, TextTyped, EditKeyPressed, FingerMoved,
                           GamepadPlugged, TouchFirst, FocusLost, LayoutChanged, CloseAsked>;

}  // namespace rondo::platform
