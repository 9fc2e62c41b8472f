#pragma once

#include "arena/playing.hpp"
#include "arena/screens.hpp"

namespace arena {

/// The whole game without a window, for tests on any target. It has the scenes that `main` lists; give it `actions()`.
using Game = Sim<Title, Playing, Paused, GameOver>;

}  // namespace arena
