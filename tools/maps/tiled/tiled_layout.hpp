#pragma once

#include <rondo/kit/map/map_layout.hpp>

#include "maps/node.hpp"

namespace rondo::cook::maps {

/// Where a Tiled map's cells are, before any layer's offset.
[[nodiscard]] MapLayout tiled_layout(const Node& map);
/// The box that Tiled gives a rectangle of cells.
[[nodiscard]] Rect tiled_bounds(const MapLayout& layout, Vec2i first, Vec2i count);

}  // namespace rondo::cook::maps
