#pragma once

#include <rondo/sim.hpp>

namespace arena {

/// One tick of the bot: it starts a game, plays it, and starts another. It sees what a player sees, has a player's
/// actions and no others, and remembers nothing.
void play_as_bot(const rondo::Simulation& game, rondo::VirtualInput input);

}  // namespace arena
