#pragma once

#include "cook/importer.hpp"

namespace rondo::cook {

/// Tiled's maps, as XML or JSON. Its tilesets and templates are only checked: they are cooked into the maps that use
/// them.
extern const Importer tiled;
/// LDtk's projects: a map for each level, and a `MapWorld` for each world.
extern const Importer ldtk;

}  // namespace rondo::cook
