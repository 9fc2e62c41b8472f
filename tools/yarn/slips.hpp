#pragma once

#include "yarn/scanner.hpp"

// Slips of the pen that the grammar takes for something else: a line to say, a command of the game's, a header of the
// writer's own, or a new variable. One that may be meant gets a note.
namespace rondo::yarn {

/// Throws a `Mistake` if the command that `in` is at the start of can only be meant as one of the language's own.
void refuse_misspelt_keyword(Scanner in);
/// For a line that is no option.
void note_slips_in_line(Project& project, const Branch& line);
void note_slips_in_header(Project& project, Site site, std::string_view name);
/// For a command of the game's that the manifest does not list.
void note_slips_in_command(Project& project, const detail::Story& story, const detail::StoryStep& step);
void note_slips_in_variables(Project& project);

}  // namespace rondo::yarn
