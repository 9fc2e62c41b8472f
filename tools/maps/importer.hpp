#pragma once

#include "cook/importer.hpp"

namespace rondo::cook {

/// Tiled's maps, as XML or JSON. Its tilesets and templates are only checked: they are cooked into the maps that use
/// them.
extern const Importer tiled;
/// Whether a file is a Tiled project, which gives classes to the maps beside and below it without their naming it.
[[nodiscard]] bool is_tiled_project(std::string_view file_name);
/// LDtk's projects: a map for each level, and a `MapWorld` for each world.
extern const Importer ldtk;

}  // namespace rondo::cook
