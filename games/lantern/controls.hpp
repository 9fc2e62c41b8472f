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

/// A text in the player's language, with `{run}`, `{up}`, `{down}`, `{jump}`, `{rewind}`, `{next}` and `{pause}` named
/// as on the device in their hands.
[[nodiscard]] std::string hint_text(const Canvas& c, HashedName key, Hands hands);
/// Likewise, by the world's `Hands`.
[[nodiscard]] std::string hint_text(const Canvas& c, HashedName key);

/// Whether the player has pressed `pause`, or turned to another window.
[[nodiscard]] bool asks_to_pause(const Tick& t);

/// Whether the player wants the next line. A touch screen's jump button counts, as the keys that jump do.
[[nodiscard]] bool reads_on(const Tick& t);

/// Whether the player has just pushed up, to talk or to go through a door.
[[nodiscard]] bool pushed_up(const Tick& t, bool& held);

}  // namespace lantern
