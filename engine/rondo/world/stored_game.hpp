#pragma once

#include <optional>
#include <string>

#include <rondo/assets/catalog.hpp>
#include <rondo/scene/rewind/stored_history.hpp>
#include <rondo/scene/scene_type.hpp>
#include <rondo/state/binary/pack.hpp>
#include <rondo/state/document/diff.hpp>

// A whole game as bytes: what a save and a recording's keyframe hold. Errors give only the cause.
namespace rondo::detail {

/// Of what `game_document` gives.
inline constexpr int dump_version = 1;

/// These names are the format: a field that changes its name needs a `renamed`.
struct StoredScene {
    std::string name;
    Blob value;
    SceneRecord record;
    StoredHistory history;
    Blob history_schemas;
    HeldAssets assets{};
    int player = 0;  ///< Of a local scene.
};

/// Likewise.
struct StoredGame {
    Duration time;
    std::uint64_t hash = 0;
    GameRecord record;
    std::vector<StoredScene> stack;
    std::vector<StoredScene> leaving;
    StoredShared shared;
    std::optional<SeatRecord> seat{};
};

struct RestoredGame {
    GameState state;
    Duration time;  ///< The game's clock.
    Losses losses;
};

/// Reads the engine's own part. Scenes and shared values stay packed.
[[nodiscard]] Expected<StoredGame> open_stored(ByteView bytes);
/// Adds the groups that a stored game has loaded. One that cannot be read has none.
void add_groups_of(ByteView stored, std::vector<std::uint64_t>& groups);
/// A scene's name in a path: `Pause`, or `Pause#2` for the second of its kind.
[[nodiscard]] std::string scene_label(std::span<const StoredScene> scenes, std::size_t place);

/// The scene that is stored by this name, or null.
[[nodiscard]] const SceneType* scene_named(const SceneList& scenes, std::string_view name);
/// Drops the lowest scene that is not as `local` says, and those above it. Says whether there was one.
bool drop_misplaced_scenes(RestoredGame& game, bool local);

/// What is `Unmanaged` is left out, and such a game cannot be restored. A large one is only copied here, and
/// its blob is deferred.
[[nodiscard]] Expected<Blob> store_game(const GameState& state, Duration time, std::uint64_t hash, const Pak& pak);
/// It follows renamed assets, and fails if the game names data or a map that `assets` lacks.
[[nodiscard]] Expected<RestoredGame> restore_game(ByteView stored, const SceneList& scenes, const Catalog& assets);

/// A stored game for people to read: what `--dump-state` writes. It needs none of the game's types. Any local
/// scenes follow the world's.
[[nodiscard]] Expected<Document> game_document(ByteView stored, ByteView local_scenes = {});
/// The fields in which two such documents differ; at most `most` of them have lines.
[[nodiscard]] Differences diff_games(const Document& a, const Document& b, std::size_t most);

/// The sizes of its scenes and shared values together, though `copied` is of the largest. The error names the field
/// that takes one past a limit.
[[nodiscard]] Expected<FlatSize> measure_game(const GameState& state);
/// The bytes that its scenes' histories add to that.
[[nodiscard]] std::uint64_t history_size(const GameState& state);

/// The path of the first NaN in a game, if it has one.
[[nodiscard]] std::optional<std::string> find_nan(const GameState& state);

}  // namespace rondo::detail
