#pragma once

#include <rondo/draw/painter.hpp>
#include <rondo/kit/map/shown_cells.hpp>

namespace rondo::detail {

/// One colour seen through another.
[[nodiscard]] Color tinted(Color color, Color tint);

/// Draws the parts of one map at one moment, in the painter's current space.
struct MapPainter {
    Painter& painter;
    const TileMap& map;
    Duration time;
    SpriteOptions style;  ///< What each tile starts from.

    /// A layer's tiles that are in view.
    void cells(const MapLayer& layer, const MapEdits* edits) const;
    /// An image layer, repeated across the view if it should be.
    void image(const MapLayer& layer) const;
    /// An object's tile or text.
    void object(const MapObject& object, Vec2 pos) const;

private:
    [[nodiscard]] const MapTile& shown(const MapTile& tile) const;
    void tile(std::uint32_t cell, Vec2 center, Vec2 size, SpriteOptions options, const Rect* part = nullptr) const;
    void text(const MapObject& object, Vec2 pos) const;
    void loose_cell(const MapLayout& layout, Vec2i at, std::uint32_t cell, Rect view) const;
    void chunk(const MapLayout& layout, Vec2i place, const std::uint32_t* cells, Rect view) const;
    void in_order(const MapLayout& layout, ShownCells& cells, std::size_t plane, Vec2i first, Vec2i last,
                  Rect view) const;
};

}  // namespace rondo::detail
