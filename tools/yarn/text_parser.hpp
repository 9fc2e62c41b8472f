#pragma once

#include "yarn/scanner.hpp"

// Each throws a `Mistake`.
namespace rondo::yarn {

/// Reads a line or an option from its first letter to its end, with its condition and tags, and adds it to the
/// project's lines. `title` is its node's.
[[nodiscard]] Branch parse_line(Scanner& in, Project& project, std::string_view title);
/// Reads one of the game's commands, from after its `<<` to the end of its tags.
[[nodiscard]] Text parse_command(Scanner& in, Project& project);
/// Reads any hashtags.
void parse_tags(Scanner& in, std::vector<std::string>& tags);

}  // namespace rondo::yarn
