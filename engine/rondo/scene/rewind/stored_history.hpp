#pragma once

#include <rondo/scene/game_state.hpp>
#include <rondo/state/binary/pack.hpp>

namespace rondo::detail {

/// A scene's history as a save holds it. These names are the format.
struct StoredHistory {
    Blob newest{};
    std::vector<Blob> steps{};
    std::vector<std::uint64_t> hashes{};  ///< Format 1 has none.
    // The newest moment's chunked lists are stored as their differences from the scene's own.
    std::vector<std::uint64_t> bases{};  ///< The hashes of the scene's.
    Blob lists{};
};

[[nodiscard]] StoredHistory store_history(const StackEntry& entry);
/// The schemas of its moments; empty if it has none.
[[nodiscard]] Blob history_schemas(const StackEntry& entry);

/// Gives a scene that has been loaded its history, rewritten to fit today's structs. The error gives only the cause.
[[nodiscard]] Expected<Losses> restore_history(StackEntry& entry, const StoredHistory& stored, ByteView schemas);

}  // namespace rondo::detail
