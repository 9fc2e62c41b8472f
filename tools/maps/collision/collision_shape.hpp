#pragma once

#include <optional>
#include <span>
#include <vector>

#include <rondo/frame/draw/affine.hpp>
#include <rondo/kit/map/tile_map.hpp>

namespace rondo::cook::maps {

using detail::tile_in;
using detail::unsealed;

/// A collision shape as its artist drew it.
struct CollisionShape {
    enum class Kind : std::uint8_t { polygon, line, ellipse, capsule };

    Kind kind = Kind::polygon;
    std::vector<Vec2> points{};  ///< Of an ellipse or a capsule, the corners of its box, in order.
    bool one_way = false;

    /// None for a point or a text.
    [[nodiscard]] static std::optional<CollisionShape> of(const MapObject& object);
    /// A shape in the square from {0, 0} to {1, 1}.
    [[nodiscard]] static CollisionShape of(TileShape shape);
    [[nodiscard]] CollisionShape moved(const detail::Affine& map) const;
};

/// The upright box around some points.
[[nodiscard]] Rect box_around(std::span<const Vec2> points);

/// Where the square from {0, 0} to {1, 1} goes when a tile that would fill `place` is turned as `cell` says.
[[nodiscard]] detail::Affine tile_to_cell(const MapLayout& layout, Rect place, std::uint32_t cell);

/// What a cell or an object collides as. A slope that `mark` names goes through `slope_to_map`. Failing that, those
/// `drawn` on its tile go through `drawn_to_map`. Failing that, if it is marked at all, it is `whole`.
[[nodiscard]] std::vector<CollisionShape> shapes_for(std::optional<TileShape> mark,
                                                     std::span<const CollisionShape> drawn,
                                                     const std::optional<CollisionShape>& whole,
                                                     const detail::Affine& drawn_to_map,
                                                     const detail::Affine& slope_to_map);

/// Calls `visit(place, cell)` on each cell that is not empty.
void each_cell(const detail::MapPlane& plane, const auto& visit) {
    constexpr int side = detail::MapPlane::side;
    const std::uint32_t* cell = plane.cells.data();
    for (const Vec2i chunk : plane.chunks) {
        for (int i = 0; i < side * side; ++i, ++cell) {
            if (*cell != 0) visit(Vec2i{chunk.x * side + i % side, chunk.y * side + i / side}, *cell);
        }
    }
}

}  // namespace rondo::cook::maps
