#pragma once

#include "yarn/project.hpp"

namespace rondo::yarn {

/// The most bytes that a file may have, and a line of one.
inline constexpr std::size_t max_file_size = std::size_t{16} << 20;
inline constexpr std::size_t max_line_size = std::size_t{8} << 10;

/// Adds a file to a project, with the first mistake of each of its nodes. The text is UTF-8 with `\n` line ends.
void parse_file(Project& project, Project::File file, std::string_view text);

/// Adds a function of the game's own, written as "has_item(string): bool". A mistake is blamed on the last file.
void parse_signature(Project& project, std::string_view text);

}  // namespace rondo::yarn
