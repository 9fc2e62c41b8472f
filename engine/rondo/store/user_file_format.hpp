#pragma once

#include <span>

#include <rondo/frame/input/preferences.hpp>
#include <rondo/shared/shared_state.hpp>

// profile.json and settings.json as documents; docs/formats.md describes them. `kind` says which.
namespace rondo::detail {

inline constexpr int user_file_version = 1;

/// One that holds nothing.
[[nodiscard]] Document blank_user_file(SharedFor kind);
/// Checks a whole file. The error gives the damage. Names that this build does not know are none.
[[nodiscard]] Expected<Document> read_user_file(ByteView file, SharedFor kind);
/// The text that `read_user_file` reads back.
[[nodiscard]] std::string print_user_file(Document file);
/// Whether one that was read is in a later format, of which nothing more can be known.
[[nodiscard]] bool is_newer_user_file(const Document& file, SharedFor kind);

/// The game's own values in one.
[[nodiscard]] Document shared_in(const Document& file);
/// What its clock read when it was stored, if it has one.
[[nodiscard]] std::optional<Duration> clock_in(const Document& file);
/// The engine's own part of the settings.
[[nodiscard]] Preferences preferences_in(const Document& settings);

/// A file with these values' changes made to it, and all else as it was. Only the settings take `preferences`.
/// `clock` is the `stored_time` of now, which is kept only if there are timers.
[[nodiscard]] Document updated_user_file(Document file, SharedFor kind, std::span<const SharedState::Copy> shared,
                                         const Preferences& preferences, Duration clock = {});

}  // namespace rondo::detail
