#pragma once

#include <rondo/scene/game_state.hpp>

namespace rondo::detail {

/// Of all that every seat must agree on: so not of `state.seat`, nor of the settings.
[[nodiscard]] std::uint64_t world_hash(const GameState& state);

}  // namespace rondo::detail
