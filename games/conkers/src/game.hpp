#pragma once

#include "menus.hpp"
#include "round.hpp"

namespace conkers {

/// The whole game without a window, for tests.
using Game = Sim<Title, Lobby, Round, Replay, Champion, Options, Online>;

/// Plays this machine's player as a bot would, through its input, and starts match after match.
void autopilot(const Simulation& game, VirtualInput input);

}  // namespace conkers

// The largest scenes are compiled once, in game.cpp, and not again by each program.
extern template struct rondo::CompiledScene<conkers::Title>;
extern template struct rondo::CompiledScene<conkers::Lobby>;
extern template struct rondo::CompiledScene<conkers::Round>;
extern template struct rondo::CompiledScene<conkers::Options>;
extern template struct rondo::CompiledScene<conkers::Online>;
