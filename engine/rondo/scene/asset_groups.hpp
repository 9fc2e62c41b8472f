#pragma once

#include <rondo/assets/catalog.hpp>
#include <rondo/scene/game_state.hpp>

// Scenes declare the groups that they hold, as they declare music, and input says when one has arrived.
namespace rondo::detail {

/// The groups that some scene holds, and that have not arrived, in the order asked.
[[nodiscard]] std::vector<std::uint64_t> awaited_groups(const GameState& state);

/// Begins a tick: takes in what has arrived, lets go of what no scene holds, and makes `assets` show just that.
void follow_assets(GameState& state, const AssetInput& input, Catalog& assets);

/// Makes `assets` show what the state says, waiting for the file if it must. A damaged pak ends the program.
void match_assets(const GameState& state, Catalog& assets);

}  // namespace rondo::detail
