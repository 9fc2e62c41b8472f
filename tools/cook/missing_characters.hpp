#pragma once

#include <span>

#include "cook/importer.hpp"

namespace rondo::cook {

/// Names, once and with the first row that has it, each character of the string tables and the dialogue that no font
/// has.
void note_missing_characters(std::span<const Products* const> imports, std::vector<std::string>& notes);

}  // namespace rondo::cook
