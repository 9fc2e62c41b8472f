#pragma once

#include <string>
#include <vector>

#include <rondo/frame/input/input_latch.hpp>
#include <rondo/replay/format/file_start.hpp>
#include <rondo/world/local_scenes.hpp>

// A save as a file; docs/formats.md gives its layout.
namespace rondo::detail {

inline constexpr std::uint32_t save_version = 2;
inline constexpr std::uint64_t max_save_size = std::uint64_t{256} << 20;

/// What a save holds: a whole game, or else one value. These names are the format.
struct SaveFile {
    Blob game{};
    /// The outside as the next tick would have found it: what is held, and replies on their way.
    InputLatch input{};
    std::vector<std::string> actions{};  ///< What the bits of `input` stand for.
    Preferences preferences{};
    /// Of a game that has yet to tick. It starts again, since what its first `load` put out is no part of the state.
    std::optional<GameStart> start{};
    Blob local_scenes{};  ///< As `game` is stored. A slot has none.
    UnsentInput unsent{};

    std::string value_type{};
    Blob value{};
    HeldAssets value_assets{};
};

/// The file of a whole game, with what `rest` has of its seat. A large one is only copied here, and its blob is
/// deferred. It is not even copied if `rest` has its `game` already. The error gives only the cause, as do those of the
/// others. A slot's `summary` follows the save.
[[nodiscard]] Expected<Blob> pack_save(const World& game, SaveFile rest = {}, Bytes summary = {});
[[nodiscard]] Expected<Blob> pack_save(const Boxed& value, const Pak& pak, Bytes summary = {});
[[nodiscard]] Expected<Blob> pack_save(const SaveFile& save, Bytes summary = {});
/// Likewise, made at once.
[[nodiscard]] Expected<Bytes> write_save(const SaveFile& save);
[[nodiscard]] Expected<Bytes> write_save(const World& game, SaveFile rest = {});

/// Checks a whole file. `path` is only for messages.
[[nodiscard]] Expected<SaveFile> read_save(ByteView file, std::string_view path);

/// Whether a slot's file is neither a whole save nor a whole recording. One in a newer format is not damaged.
[[nodiscard]] bool is_damaged_slot(ByteView file);

/// Makes a game what a save holds, tick and profile included, and gives the fields that were defaulted or dropped.
/// `save.input` is cleared if the game's actions have changed.
[[nodiscard]] Expected<std::vector<std::string>> restore_save(SaveFile& save, std::string_view path, World& game);

}  // namespace rondo::detail
