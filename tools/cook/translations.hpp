#pragma once

#include <span>

#include "cook/importer.hpp"

namespace rondo::cook {

/// Compares each key's texts across all files. It is an error for one language to have two that disagree, or for one to
/// have an argument that the key's text in `stand_in` lacks. So is wrong markup in a line of dialogue. A table's mark
/// that is wrong or unclosed gets a note, since it may be meant as text. So do an argument or a mark that is left out,
/// a translation whose original has other arguments now, and the key of a line of dialogue that has gone.
void check_translations(std::span<const Products* const> imports, std::string_view stand_in, std::vector<Error>& errors,
                        std::vector<std::string>& notes);

}  // namespace rondo::cook
