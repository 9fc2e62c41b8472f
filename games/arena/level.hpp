#pragma once

#include <span>

#include "arena/look.hpp"

namespace arena {

/// What meets what.
namespace sides {
inline constexpr std::uint16_t wall = 1;
inline constexpr std::uint16_t ship = 2;
inline constexpr std::uint16_t enemy = 4;
inline constexpr std::uint16_t bullet = 8;
}  // namespace sides

/// The properties of a map in assets/levels.
struct Theme {
    std::string title;
    Color color;
    Color ambient;  ///< The light on the floor where nothing shines.
};

/// One arena. Its Tiled map has a floor of tiles, a `Start`, and any number of `Gate` and `Block` objects.
struct Level {
    AssetId map;
    Rect floor;
    std::vector<Body> walls;  ///< The four sides, and then the blocks.

    [[nodiscard]] static Level open(const Catalog& assets, AssetId map);

    [[nodiscard]] std::span<const Body> blocks() const { return std::span(walls).subspan(4); }
    /// Whether a point is on the floor, and in no block.
    [[nodiscard]] bool is_open(Vec2 point) const;
    /// The direction to `goal`, for something of this radius; or along the block that is in its way.
    [[nodiscard]] Vec2 way(Vec2 from, float radius, Vec2 goal) const;

    /// Draws all that stands still, and has the floor lit.
    void paint(Canvas& c) const;
};

/// From a wall's core, the box that its radius rounds, to a point.
[[nodiscard]] inline Vec2 out_of(const Body& wall, Vec2 point) {
    return point - Rect::around(wall.pos, wall.size).clamp(point);
}

}  // namespace arena
