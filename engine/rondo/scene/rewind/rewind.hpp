#pragma once

#include <rondo/scene/game_state.hpp>

namespace rondo::detail {

/// Asserts that a scene which has `rewind_ticks` can be turned back.
void check_rewindable(const Type& scene);

/// Ends a scene's tick: turns it back if it asked for that, and else adds this moment to its history.
void keep_history(StackEntry& entry, Rng& rng);

}  // namespace rondo::detail
