#pragma once

#include <span>

#include "cook/importer.hpp"

namespace rondo::cook {

/// Names, once and with the first row that has it, each character of the string tables and the dialogue that no font
/// has, and likewise the digits and signs that a language gives its numbers. The dialogue is in `stand_in`.
void note_missing_characters(std::span<const Products* const> imports, std::string_view stand_in,
                             std::vector<std::string>& notes);

}  // namespace rondo::cook
