#pragma once

#include "arena/tables.hpp"

namespace arena {

/// What a pilot asks of a ship for one tick, be that a player or the bot.
struct Helm {
    Vec2 move;
    Vec2 aim;  ///< Zero leaves the aiming to the ship.
    bool fire = false;
    bool dash = false;
    bool bomb = false;
};

/// Arena's own actions, and the second player's keys.
[[nodiscard]] std::vector<ActionSpec> actions();

/// Two sticks and three buttons, for a touch screen.
[[nodiscard]] std::vector<TouchControl> touch_controls();

/// Whether the mouse aims after this tick's input. Once it does, keys do not stop it, but a gamepad or a finger does.
[[nodiscard]] bool aims_by_mouse(bool before, const Input& input);

/// One player's actions.
[[nodiscard]] Helm read_helm(const Input& input);

/// Whether either player has pressed `pause`.
[[nodiscard]] bool asks_to_pause(const Input& input);

/// A line that teaches a player the controls, in their own bindings and for the device in their hands.
[[nodiscard]] std::string controls_hint(const Canvas& c, int player);

}  // namespace arena
