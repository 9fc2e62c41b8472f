#include "arena/game.hpp"

template struct rondo::CompiledScene<arena::Playing>;
template struct rondo::CompiledScene<arena::Title>;
template struct rondo::CompiledScene<arena::Paused>;
template struct rondo::CompiledScene<arena::Settings>;
template struct rondo::CompiledScene<arena::Rebinding>;
template struct rondo::CompiledScene<arena::Choosing>;
template struct rondo::CompiledScene<arena::GameOver>;
template struct rondo::CompiledScene<arena::Scores>;
template struct rondo::CompiledScene<arena::Watching>;
template struct rondo::CompiledScene<arena::Online>;
