#include <rondo/base/checksum.hpp>
#include <rondo/state/binary/hash.hpp>
#include <rondo/world/world_hash.hpp>

namespace rondo::detail {
namespace {

std::uint64_t hash_scenes(const std::vector<StackEntry>& scenes, std::uint64_t hash) {
    for (const StackEntry& entry : scenes) {
        hash = checksum(bytes_of(entry.scene.type().name), hash);
        hash = hash_value(type_of<SceneRecord>(), &entry.record, hash);
        hash = hash_value(entry.scene.type(), entry.scene.get(), hash);
        if (!entry.history.empty()) hash = entry.history.hash(hash);
    }
    return hash;
}

}  // namespace

std::uint64_t world_hash(const GameState& state) {
    return state.shared.hash(hash_scenes(state.leaving, hash_scenes(state.stack, hash_of(state.record))));
}

}  // namespace rondo::detail
