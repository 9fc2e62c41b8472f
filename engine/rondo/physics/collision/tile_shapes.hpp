#pragma once

#include <rondo/physics/collision/shape.hpp>
#include <rondo/physics/collision/tile_grid.hpp>

namespace rondo::detail {

/// The outline of a cell that is not empty. A one-way tile is a line along the cell's top.
[[nodiscard]] Shape tile_shape(const TileGrid& grid, Vec2i cell);

/// Calls `visit(cell)`, row by row, on each filled cell within `extent` of `center`.
void each_tile_near(const TileGrid& grid, Vec2 center, Vec2 extent, auto&& visit) {
    const Vec2i first = grid.cell_at(center - extent);
    const Vec2i last = grid.cell_at(center + extent);
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            if (grid.at({x, y}) != TileShape::empty) visit(Vec2i{x, y});
        }
    }
}

}  // namespace rondo::detail
