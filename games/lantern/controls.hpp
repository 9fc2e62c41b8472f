#pragma once

#include <string>
#include <vector>

#include "lantern/journey.hpp"

namespace lantern {

/// Lantern's actions, and their keys and buttons.
[[nodiscard]] std::vector<ActionSpec> actions();

/// A stick and three buttons, for a touch screen.
[[nodiscard]] std::vector<TouchControl> touch_controls();

/// What the player is playing with. It is `t.shared`.
struct Hands {
    enum class On { keys, gamepad, screen } on = On::keys;

    /// Follows the last press. Each scene that shows a hint calls it.
    void watch(const Tick& t);
};

/// A text in the player's language, with `{jump}` and `{rewind}` named as on the device in their hands.
[[nodiscard]] std::string hint_text(const Canvas& c, HashedName key);

/// Whether the player has just pushed up, to talk or to go through a door.
[[nodiscard]] bool pushed_up(const Tick& t, bool& held);

}  // namespace lantern
