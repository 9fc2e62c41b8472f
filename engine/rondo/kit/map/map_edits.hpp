#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <rondo/base/containers/chunked_grid.hpp>
#include <rondo/kit/map/tile_map.hpp>

namespace rondo {

namespace detail {
class ShownCells;
}

/// The tiles that a game has changed in a map. Keep it in the scene, and give it to `draw_map`. It names layers and
/// tiles as the editor does, so it still fits after the map is patched. A copy, a hash or a history costs what has
/// changed.
class MapEdits {
public:
    /// Puts one of the map's tiles in a cell, or with null empties it. The cell must be within the map's bounds.
    void set(const TileMap& map, const MapLayer& layer, Vec2i cell, const MapTile* tile);
    /// Gives a cell back what the map has there.
    void revert(const MapLayer& layer, Vec2i cell);
    /// As `TileMap::tile`, after these edits. A tile that the map no longer has is null.
    [[nodiscard]] const MapTile* tile(const TileMap& map, const MapLayer& layer, Vec2i cell) const;

    void reflect(auto& field) {
        field("palette", palette_);
        field("layers", layers_);
    }

private:
    friend class detail::ShownCells;

    // A cell is one of these, or `first_in_palette` plus an index.
    static constexpr std::uint16_t unchanged = 0;
    static constexpr std::uint16_t emptied = 1;
    static constexpr std::uint16_t first_in_palette = 2;

    struct TileName {
        std::uint32_t id = 0;
        std::string tileset;
        std::string value;  // of an IntGrid, which has no tileset

        [[nodiscard]] bool names(const MapTile& tile) const;
    };
    struct Layer {
        std::string name;
        Vec2i corner;
        ChunkedGrid<std::uint16_t> cells;

        [[nodiscard]] std::uint16_t at(Vec2i cell) const;
    };

    [[nodiscard]] const Layer* find(const MapLayer& layer) const;
    [[nodiscard]] Layer& covering(const TileMap& map, const MapLayer& layer, Vec2i cell);
    [[nodiscard]] std::uint16_t code_of(const MapTile& tile);
    [[nodiscard]] const MapTile* tile_of(const TileMap& map, std::size_t code) const;

    std::vector<TileName> palette_;
    std::vector<Layer> layers_;
};

}  // namespace rondo
