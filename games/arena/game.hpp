#pragma once

#include "arena/playing.hpp"
#include "arena/scores.hpp"

namespace arena {

/// The whole game without a window, for tests on any target. It has the scenes that `main` lists; give it `actions()`.
using Game = Sim<Playing, Title, Paused, Settings, Rebinding, Choosing, GameOver, Scores, Watching, Online>;

}  // namespace arena

// Compiled once, in game.cpp, and not again by each program and test.
extern template struct rondo::CompiledScene<arena::Playing>;
extern template struct rondo::CompiledScene<arena::Title>;
extern template struct rondo::CompiledScene<arena::Paused>;
extern template struct rondo::CompiledScene<arena::Settings>;
extern template struct rondo::CompiledScene<arena::Rebinding>;
extern template struct rondo::CompiledScene<arena::Choosing>;
extern template struct rondo::CompiledScene<arena::GameOver>;
extern template struct rondo::CompiledScene<arena::Scores>;
extern template struct rondo::CompiledScene<arena::Watching>;
extern template struct rondo::CompiledScene<arena::Online>;
