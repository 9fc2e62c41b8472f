#pragma once

#include "arena/controls.hpp"

namespace arena {

struct Playing;
struct Ship;

/// What the bot would do with a ship. It sees what a player sees, and remembers nothing.
[[nodiscard]] Helm bot_helm(const Playing& game, const Ship& ship, const Catalog& assets);

/// One tick of the bot at the controls: it starts a game, plays it, takes upgrades, and starts another. It has a
/// player's actions and no others.
void play_as_bot(const Simulation& game, VirtualInput input);

}  // namespace arena
