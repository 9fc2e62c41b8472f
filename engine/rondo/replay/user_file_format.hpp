#pragma once

#include <string>

#include <rondo/frame/preferences.hpp>
#include <rondo/scene/shared_state.hpp>

// profile.json and settings.json as files; docs/formats.md describes them. `kind` says which.
namespace rondo::detail {

inline constexpr int user_file_version = 1;

/// Checks a whole file, and gives the game's own values in it. The settings also set `preferences`.
[[nodiscard]] Expected<Document> read_user_file(ByteView file, std::string_view path, SharedFor kind,
                                                Preferences& preferences);

[[nodiscard]] std::string write_user_file(SharedFor kind, const Preferences& preferences, Document shared);

}  // namespace rondo::detail
