#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include <rondo/kit/map/map_edits.hpp>

namespace rondo::detail {

/// The cells of a layer that are drawn: the map's own, beneath any edits.
class ShownCells {
public:
    /// It borrows all three. `edits` may be null.
    ShownCells(const TileMap& map, const MapLayer& layer, const MapEdits* edits);

    /// The layer's own, widened to take in whatever the edits may have placed.
    [[nodiscard]] const MapLayerLook& look() const { return look_; }
    /// How many planes there are to draw.
    [[nodiscard]] std::size_t planes() const {
        return edited_ != nullptr ? std::max<std::size_t>(own_.size(), 1) : own_.size();
    }
    /// One cell.
    [[nodiscard]] std::uint32_t cell(std::size_t plane, Vec2i at);
    /// Shows `visit` the place and the cells of each chunk between two that may hold any.
    void each_chunk(std::size_t plane, Vec2i low, Vec2i high, Callback<Vec2i, const std::uint32_t*> visit);

private:
    MapLayerLook look_;
    std::span<const MapPlane> own_;
    const MapEdits::Layer* edited_;
    std::vector<std::uint32_t> placed_;  // the cell that each of the edits' codes stands for

    // The chunk that was last looked for.
    std::size_t open_plane_ = SIZE_MAX;
    Vec2i open_place_;
    const std::uint32_t* open_ = nullptr;
};

}  // namespace rondo::detail
