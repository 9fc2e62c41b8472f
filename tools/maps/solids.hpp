#pragma once

#include "maps/builder.hpp"

namespace rondo::cook::maps {

/// Fills a map's `grid` and `walls` from its tiles and its objects.
void make_solids(MapBuilder& builder);

}  // namespace rondo::cook::maps
