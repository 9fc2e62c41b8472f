#pragma once

#include <rondo/scene/game_state.hpp>
#include <rondo/state/binary/blob.hpp>

// Between a scene and the moments of its history.
namespace rondo::detail {

/// Asserts that a scene which has `rewind_ticks` can be turned back.
void check_rewindable(const Type& scene);

/// Ends a scene's tick: turns it back if it asked for that, and else adds this moment to its history.
void keep_history(StackEntry& entry, Rng& rng);

/// The schemas of the moments of such a scene.
[[nodiscard]] Blob history_schemas(const Type& scene);
/// Rewrites a history that was stored with `schemas`, so that it fits today's structs.
[[nodiscard]] Expected<> convert_history(StackEntry& entry, ByteView schemas);

}  // namespace rondo::detail
