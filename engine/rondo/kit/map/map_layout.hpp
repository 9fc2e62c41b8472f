#pragma once

#include <array>
#include <cstdint>

#include <rondo/base/math/rect.hpp>

namespace rondo {

/// How a map's cells lie, by Tiled's names.
enum class MapOrientation : std::uint8_t { orthogonal, isometric, staggered, hexagonal, oblique };

/// Where the cells of a layer are in the world.
struct MapLayout {
    MapOrientation orientation = MapOrientation::orthogonal;
    Vec2i cell_size{16, 16};    ///< In pixels.
    Vec2 origin{};              ///< The top-left corner of the box of cell (0, 0), before any stagger or skew.
    bool stagger_x = false;     ///< Whether every other column is shifted, and not every other row.
    bool stagger_even = false;  ///< Whether the even ones are, and not the odd.
    int hex_side = 0;           ///< The length of a hexagon's upright or level sides.
    Vec2i skew{};               ///< Of an oblique map: x is the shift of each row, and y of each column.

    /// The box that a cell's tile stands in.
    [[nodiscard]] Rect bounds(Vec2i cell) const;
    /// The cell under a point. NaN, or a point too far for any map, gives a cell that none has.
    [[nodiscard]] Vec2i cell_at(Vec2 point) const;
    /// A cell's corners, clockwise. Where it has only four, some are repeated.
    [[nodiscard]] std::array<Vec2, 6> outline(Vec2i cell) const;
    /// Whether a cell is in a shifted row or column.
    [[nodiscard]] bool shifted(Vec2i cell) const { return (((stagger_x ? cell.x : cell.y) & 1) == 0) == stagger_even; }
};

}  // namespace rondo
