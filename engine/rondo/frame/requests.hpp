#pragma once

#include <any>
#include <cstdint>
#include <string>

#include <rondo/base/math/rect.hpp>
#include <rondo/base/time/duration.hpp>
#include <rondo/frame/input/actions.hpp>

namespace rondo {

/// What a tick can ask of the outside, besides a game's own requests. `Tick` has a call for each; tests assert on them.
namespace requests {

/// Ends the game after this tick.
struct Quit {};

/// Shakes a player's gamepad.
struct Rumble {
    float strength = 1;  ///< From 0 to 1.
    Duration length{};
    int player = 0;
};

/// Changes a control, and keeps the change in the settings.
struct Rebind {
    ControlBinding binding{};
};

/// Goes back to the game's default controls.
struct ResetBindings {};

/// Sets the player's volume for a bus, and keeps it in the settings.
struct Volume {
    std::string bus{};
    float level = 1;  ///< From 0 to 1.
};

/// Enters or leaves fullscreen, and keeps the choice in the settings.
struct Fullscreen {
    bool on = true;
};

/// Chooses the language of the string tables, and keeps the choice in the settings.
struct Language {
    std::string tag{};  ///< Such as "pt-BR"; empty to follow the system.
};

/// Asks for text entry during the next tick. While it is on, keys that type drive no action.
struct TextEntry {
    Rect field{};          ///< In view units: an input method keeps its own window clear of it.
    std::string secret{};  ///< If not empty, what is typed goes to the secret of this name, and not to the game.
    bool edit_keys =
        false;  ///< Whether `edit_keys` are typed too. Left, Right, Home, End and Delete then drive no action.
};

/// Puts text on the player's clipboard.
struct CopyText {
    std::string text{};
};

/// Empties a secret.
struct ForgetSecret {
    std::string secret{};
};

}  // namespace requests

namespace detail {

/// One request, of the engine's kinds or the game's.
struct Request {
    std::uint64_t tick = 0;
    std::any value{};
    int player = 0;  ///< At whose seat it is carried out.

    /// The value if it is of this kind, or null.
    template <class Kind>
    [[nodiscard]] const Kind* as() const {
        return std::any_cast<Kind>(&value);
    }
};

}  // namespace detail

}  // namespace rondo
