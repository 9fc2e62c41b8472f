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

/// What a player last used. It decides who aims, and which controls the hints name.
enum class Hands : std::uint8_t { keys, mouse, pad, touch };

/// Arena's own actions, and the second player's keys.
[[nodiscard]] std::vector<ActionSpec> actions();

/// Two sticks and three buttons, for a touch screen.
[[nodiscard]] std::vector<TouchControl> touch_controls();

/// What player 0 is likely to have in hand, before any input.
[[nodiscard]] Hands hands_at_first(const Input& input);

/// What player 0 has in hand after this tick's input.
[[nodiscard]] Hands hands_after(Hands before, const Input& input);

/// One player's actions.
[[nodiscard]] Helm read_helm(const Input& input);

/// Whether either player has pressed `pause`.
[[nodiscard]] bool asks_to_pause(const Input& input);

/// A line that teaches a player the controls, in their own bindings.
[[nodiscard]] std::string controls_hint(const Canvas& c, Hands hands, int player);

}  // namespace arena
