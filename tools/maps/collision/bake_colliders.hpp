#pragma once

#include "maps/map_builder.hpp"

namespace rondo::cook::maps {

/// Fills a map's `grid`, `solids` and `walls` from its tiles and its objects.
void bake_colliders(MapBuilder& builder);

}  // namespace rondo::cook::maps
