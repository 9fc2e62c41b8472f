#pragma once

#include <cstdint>
#include <initializer_list>
#include <string_view>

#include <rondo/base/containers/chunked_list.hpp>
#include <rondo/base/math/rect.hpp>

namespace rondo {

/// What fills a cell of a `TileGrid`, with its character in a text map. Slopes are named from left to right.
enum class TileShape : std::uint8_t {
    empty,             ///< ` ` or `.`
    solid,             ///< `#`
    one_way,           ///< `-`: solid only to what lands on its top.
    slope_up,          ///< `/`: 45 degrees.
    slope_down,        ///< `\`: 45 degrees.
    gentle_up_low,     ///< `u`: from the bottom to half height.
    gentle_up_high,    ///< `U`: from half height to the top.
    gentle_down_high,  ///< `D`: from the top to half height.
    gentle_down_low,   ///< `d`: from half height to the bottom.
};

/// How high a tile's left (x) and right (y) sides are, in cells: for drawing it.
[[nodiscard]] Vec2 side_heights(TileShape shape);

/// Square tiles as one fixed collider, a byte each. A body pays only for the cells near it, and a copy, a hash or
/// a history only for those that change.
class TileGrid {
public:
    std::uint16_t layer = 1;  ///< As in `Body`. Its mask accepts every layer.
    float restitution = 0;    ///< As in `Body`.
    float friction = 0;       ///< As in `Body`.

    TileGrid() = default;
    /// Empty cells, at most 2^26, of `tile_size` pixels a side. `origin` is the top-left corner.
    TileGrid(Vec2i size, float tile_size, Vec2 origin = {});
    TileGrid(const TileGrid&) = default;
    TileGrid& operator=(const TileGrid&) = default;
    /// It leaves the other with no cells.
    TileGrid(TileGrid&& other) noexcept { *this = std::move(other); }
    TileGrid& operator=(TileGrid&& other) noexcept;
    ~TileGrid() = default;
    /// Cells from rows of the characters that `TileShape` lists. Short rows end in empty cells.
    [[nodiscard]] static TileGrid from_text(std::initializer_list<std::string_view> rows, float tile_size,
                                            Vec2 origin = {});

    /// Columns and rows.
    [[nodiscard]] Vec2i size() const { return size_; }
    /// Pixels along a cell's side.
    [[nodiscard]] float tile_size() const { return tile_size_; }
    /// Whether the grid has this cell.
    [[nodiscard]] bool contains(Vec2i cell) const {
        return cell.x >= 0 && cell.y >= 0 && cell.x < size_.x && cell.y < size_.y && index_of(cell) < cells_.size();
    }
    /// What is in a cell; outside the grid, `empty`.
    [[nodiscard]] TileShape at(Vec2i cell) const { return contains(cell) ? cells_[index_of(cell)] : TileShape::empty; }
    /// Changes a cell, which must be in the grid.
    void set(Vec2i cell, TileShape shape);

    /// The cell under a point. Any point beyond an edge, or NaN, gives a cell just outside the grid.
    [[nodiscard]] Vec2i cell_at(Vec2 point) const;
    /// A cell's square, in pixels.
    [[nodiscard]] Rect bounds(Vec2i cell) const {
        return {origin_.x + Vec2(cell).x * tile_size_, origin_.y + Vec2(cell).y * tile_size_, tile_size_, tile_size_};
    }
    /// The whole grid, in pixels.
    [[nodiscard]] Rect bounds() const { return Rect::between(origin_, bounds(size_).min()); }
    /// A cell's number, row by row: the `index` in the id of a tile.
    [[nodiscard]] std::uint32_t index_of(Vec2i cell) const {
        return static_cast<std::uint32_t>(cell.y) * size_.x + cell.x;
    }
    /// The cell with this number.
    [[nodiscard]] Vec2i cell_of(std::uint32_t index) const {
        if (size_.x <= 0) return {};
        return {static_cast<int>(index % size_.x), static_cast<int>(index / size_.x)};
    }

    /// Whether what a save held makes a grid that a step can use.
    [[nodiscard]] bool well_formed() const;
    void reflect(auto& field) {
        field("layer", layer);
        field("restitution", restitution);
        field("friction", friction);
        field("size", size_);
        field("tile_size", tile_size_);
        field("origin", origin_);
        field("cells", cells_);
    }

private:
    Vec2i size_{};
    float tile_size_ = 16;
    Vec2 origin_{};
    ChunkedList<TileShape> cells_;
};

}  // namespace rondo
