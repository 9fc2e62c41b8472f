#include <algorithm>

#include <rondo/kit/map/map_edits.hpp>

namespace rondo {

// The picture of an LDtk entity has a tileset too, but no place in a cell.
bool MapEdits::TileName::names(const MapTile& tile) const {
    if (tile.id != id || tile.tileset != tileset) return false;
    return tileset.empty() ? tile.type == value : !detail::unsealed(tile.look).place.empty();
}

std::uint16_t MapEdits::Layer::at(Vec2i cell) const {
    const std::int64_t x = std::int64_t{cell.x} - corner.x;
    const std::int64_t y = std::int64_t{cell.y} - corner.y;
    if (x < 0 || y < 0 || x >= cells.size().x || y >= cells.size().y) return unchanged;
    return cells[{static_cast<int>(x), static_cast<int>(y)}];
}

const MapEdits::Layer* MapEdits::find(const MapLayer& layer) const {
    const auto found = std::ranges::find(layers_, layer.name, &Layer::name);
    return found != layers_.end() ? &*found : nullptr;
}

MapEdits::Layer& MapEdits::covering(const TileMap& map, const MapLayer& layer, Vec2i cell) {
    constexpr std::int64_t most_cells = 1 << 25;
    const auto [first, last] = detail::cells_of(map, layer);
    RONDO_ASSERT(cell.x >= first.x && cell.y >= first.y && cell.x <= last.x && cell.y <= last.y,
                 "cell ({}, {}) is outside {}; edit only what is within map.bounds", cell.x, cell.y, map.source);
    const Vec2i size = last - first + Vec2i{1, 1};
    RONDO_ASSERT(std::int64_t{size.x} * size.y <= most_cells,
                 "{} spans {} by {} cells, and MapEdits takes at most 2^25; split the map", map.source, size.x, size.y);

    auto found = std::ranges::find(layers_, layer.name, &Layer::name);
    if (found == layers_.end()) found = layers_.insert(found, {layer.name});
    if (found->corner == first && found->cells.size() == size) return *found;
    // It is new, or the map has been given another size.
    Layer fitted{layer.name, first, ChunkedGrid<std::uint16_t>(size)};
    for (int y = 0; y < size.y && !found->cells.cells().empty(); ++y) {
        for (int x = 0; x < size.x; ++x) fitted.cells.set({x, y}, found->at(first + Vec2i{x, y}));
    }
    return *found = std::move(fitted);
}

std::uint16_t MapEdits::code_of(const MapTile& tile) {
    auto found = std::ranges::find_if(palette_, [&](const TileName& name) { return name.names(tile); });
    if (found == palette_.end()) {
        RONDO_ASSERT(palette_.size() < 65'000, "MapEdits holds at most 65,000 kinds of tile");
        found = palette_.insert(found, {tile.id, tile.tileset, tile.tileset.empty() ? tile.type : ""});
    }
    return static_cast<std::uint16_t>(first_in_palette + (found - palette_.begin()));
}

const MapTile* MapEdits::tile_of(const TileMap& map, std::size_t code) const {
    if (code < first_in_palette || code - first_in_palette >= palette_.size()) return nullptr;
    const TileName& name = palette_[code - first_in_palette];
    const auto found = std::ranges::find_if(map.tiles, [&](const MapTile& tile) { return name.names(tile); });
    return found != map.tiles.end() ? &*found : nullptr;
}

void MapEdits::set(const TileMap& map, const MapLayer& layer, Vec2i cell, const MapTile* tile) {
    RONDO_ASSERT(layer.kind == MapLayerKind::tiles || layer.kind == MapLayerKind::values,
                 "the layer '{}' of {} has no cells to edit", layer.name, map.source);
    RONDO_ASSERT(std::ranges::count(map.layers, layer.name, &MapLayer::name) == 1,
                 "{} must have just one layer called '{}' for it to be edited; rename the others", map.source,
                 layer.name);
    RONDO_ASSERT(tile == nullptr || tile->tileset.empty() || !detail::unsealed(tile->look).place.empty(),
                 "an entity's picture cannot be put in a cell; take a tile from a layer");
    Layer& edited = covering(map, layer, cell);
    edited.cells.set(cell - edited.corner, tile != nullptr ? code_of(*tile) : emptied);
}

void MapEdits::revert(const MapLayer& layer, Vec2i cell) {
    const auto found = std::ranges::find(layers_, layer.name, &Layer::name);
    if (found != layers_.end() && found->at(cell) != unchanged) found->cells.set(cell - found->corner, unchanged);
}

const MapTile* MapEdits::tile(const TileMap& map, const MapLayer& layer, Vec2i cell) const {
    const Layer* edited = find(layer);
    const std::uint16_t code = edited != nullptr ? edited->at(cell) : unchanged;
    return code == unchanged ? map.tile(layer, cell) : tile_of(map, code);
}

}  // namespace rondo
