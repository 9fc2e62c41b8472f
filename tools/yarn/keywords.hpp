#pragma once

#include "yarn/scanner.hpp"

// The commands that hold no statements. Each function throws a `Mistake`.
namespace rondo::yarn {

/// Reads the language's own word, if the command whose `<<` has been read begins with one.
std::string_view take_keyword(Scanner& in);
/// Reads `>>`, and any tags.
void end_command(Scanner& in);
/// Reads the rest of a command that began with this keyword, or with none. A declaration goes to the project instead.
[[nodiscard]] std::optional<Statement> parse_plain_command(std::string_view keyword, Scanner& in, Project& project);
/// Reads a whole `<<case>>`, and says whether it has a raw value. `written` of the enum's cases so far had one.
bool parse_case(Scanner& in, Project& project, Enum& type, std::size_t written);

}  // namespace rondo::yarn
