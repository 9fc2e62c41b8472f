#pragma once

#include <vector>

#include "cook/importer.hpp"

namespace rondo::cook {

/// Narrows a font's characters, which are sorted. With string tables, or with `ranges` or `characters` in the manifest,
/// it keeps those and ASCII; with string tables, the rest of Latin-1 too. Otherwise it keeps all.
[[nodiscard]] Expected<> keep_wanted_characters(Import& import, std::vector<char32_t>& codes);

}  // namespace rondo::cook
