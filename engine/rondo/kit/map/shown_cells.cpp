#include <array>

#include <rondo/kit/map/shown_cells.hpp>

namespace rondo::detail {

ShownCells::ShownCells(const TileMap& map, const MapLayer& layer, const MapEdits* edits)
    : look_(unsealed(layer.look)),
      own_(unsealed(layer.planes)),
      edited_(edits != nullptr ? edits->find(layer) : nullptr) {
    if (layer.kind == MapLayerKind::values && !own_.empty()) own_ = own_.first(own_.size() - 1);
    if (edited_ == nullptr) return;

    std::tie(look_.first, look_.last) = cells_of(map, layer);
    const Vec2 size = layer.layout.cell_size;
    const Rect box{0, -size.y, size.x, size.y};
    const auto take_in = [&](Rect place) {
        look_.reach =
            Rect::between({std::min(look_.reach.x, place.x), std::min(look_.reach.y, place.y)},
                          {std::max(look_.reach.max().x, place.max().x), std::max(look_.reach.max().y, place.max().y)});
        look_.overlapping |= place != box || layer.layout.orientation != MapOrientation::orthogonal;
    };
    placed_.resize(MapEdits::first_in_palette + edits->palette_.size());
    for (std::size_t code = 0; code < placed_.size(); ++code) {
        const MapTile* tile = edits->tile_of(map, code);
        if (tile == nullptr || !tile->sprite) continue;
        placed_[code] = static_cast<std::uint32_t>(tile - map.tiles.data()) + 1;
        take_in(unsealed(tile->look).place);
    }
}

// An edit takes the place of a whole stack of tiles.
std::uint32_t ShownCells::cell(std::size_t plane, Vec2i at) {
    if (const std::uint16_t code = edited_ != nullptr ? edited_->at(at) : MapEdits::unchanged;
        code != MapEdits::unchanged) {
        return plane == 0 && code < placed_.size() ? placed_[code] : 0;
    }
    if (const Vec2i place = MapPlane::chunk_of(at); plane != open_plane_ || place != open_place_) {
        open_ = plane < own_.size() ? own_[plane].find(place) : nullptr;
        open_plane_ = plane;
        open_place_ = place;
    }
    return open_ != nullptr ? open_[MapPlane::index_in_chunk(at)] : 0;
}

void ShownCells::each_chunk(std::size_t plane, Vec2i low, Vec2i high, Callback<Vec2i, const std::uint32_t*> visit) {
    if (edited_ == nullptr) {
        const std::vector<Vec2i>& chunks = own_[plane].chunks;
        for (auto at = std::lower_bound(chunks.begin(), chunks.end(), low); at != chunks.end() && *at <= high; ++at) {
            if (at->y >= low.y && at->y <= high.y)
                visit(*at, &own_[plane].cells[(at - chunks.begin()) * MapPlane::area]);
        }
        return;
    }
    constexpr int side = MapPlane::side;
    std::array<std::uint32_t, MapPlane::area> cells;
    for (int x = low.x; x <= high.x; ++x) {
        for (int y = low.y; y <= high.y; ++y) {
            for (int i = 0; i < side * side; ++i) cells[i] = cell(plane, {x * side + i % side, y * side + i / side});
            visit(Vec2i{x, y}, cells.data());
        }
    }
}

}  // namespace rondo::detail
