#include <algorithm>

#include <rondo/base/containers/compact_sort.hpp>
#include <rondo/frame/draw/affine.hpp>
#include <rondo/kit/map/tile_map.hpp>

namespace rondo {

const std::uint32_t* detail::MapPlane::find(Vec2i chunk) const {
    const auto found = std::lower_bound(chunks.begin(), chunks.end(), chunk);
    return found != chunks.end() && *found == chunk ? &cells[(found - chunks.begin()) * area] : nullptr;
}

Rect MapObject::bounds() const { return detail::Affine::of(pos, angle, {1, 1}).around(Rect::around({}, size)); }

Body MapObject::body(BodyKind kind) const {
    const Vec2 whole = shape == MapShape::ellipse && size.x == size.y ? size : bounds().size();
    const bool round = shape == MapShape::ellipse || shape == MapShape::capsule;
    const float width = round ? std::min(whole.x, whole.y) : 0;
    return {.pos = pos, .radius = width / 2, .size = whole - Vec2{width, width}, .kind = kind};
}

void TileMap::index_objects() {
    for (const MapLayer& each : layers) {
        for (const MapObject& held : each.objects) by_type_.push_back(&held);
    }
    by_id_ = by_type_;
    detail::compact_sort(by_id_, {}, &MapObject::id);
    detail::compact_sort(by_type_, {}, &MapObject::type);
}

MapObjects TileMap::objects(std::string_view type) const {
    const auto first = std::partition_point(by_type_.begin(), by_type_.end(), [&](auto* o) { return o->type < type; });
    return MapObjects({first, std::partition_point(first, by_type_.end(), [&](auto* o) { return o->type == type; })});
}

const MapObject* TileMap::find_object(std::string_view name) const {
    for (const MapObject* each : by_id_) {
        if (each->name == name) return each;
    }
    const MapObjects typed = objects(name);
    return typed.empty() ? nullptr : &typed[0];
}

const MapObject* TileMap::find_object(std::uint64_t id) const {
    const auto found = std::partition_point(by_id_.begin(), by_id_.end(), [&](auto* o) { return o->id < id; });
    return found != by_id_.end() && (*found)->id == id ? *found : nullptr;
}

const MapObject& TileMap::object(std::string_view name) const {
    const MapObject* found = find_object(name);
    if (found == nullptr) exit_with({format_text("{}: no object has the name or type \"{}\"; add one", source, name)});
    return *found;
}

const MapObject& TileMap::object(std::uint64_t id) const {
    const MapObject* found = find_object(id);
    if (found == nullptr) exit_with({format_text("{}: no object has the id {}; set what refers to it", source, id)});
    return *found;
}

const MapLayer* TileMap::find_layer(std::string_view name) const {
    for (const MapLayer& each : layers) {
        if (each.name == name) return &each;
    }
    return nullptr;
}

const MapLayer& TileMap::layer(std::string_view name) const {
    if (const MapLayer* found = find_layer(name)) return *found;
    std::string names;
    for (const MapLayer& each : layers) names.append(names.empty() ? "" : ", ").append(each.name);
    exit_with({format_text("{}: there is no layer \"{}\"; there are: {}", source, name, names)});
}

std::pair<Vec2i, Vec2i> detail::cells_of(const TileMap& map, const MapLayer& layer) {
    const Rect inside = map.bounds.grown(-0.25f);
    Vec2i first = layer.layout.cell_at(inside.min());
    Vec2i last = first;
    const auto include = [&](Vec2i cell) {
        first = {std::min(first.x, cell.x), std::min(first.y, cell.y)};
        last = {std::max(last.x, cell.x), std::max(last.y, cell.y)};
    };
    for (const Vec2 corner : {inside.at({1, 0}), inside.at({0, 1}), inside.max()})
        include(layer.layout.cell_at(corner));
    // The corners of a staggered map may lie in rows or columns that are shorter than their neighbours.
    if (layer.layout.orientation != MapOrientation::orthogonal) {
        include(first - Vec2i{1, 1});
        include(last + Vec2i{1, 1});
    }
    if (const MapLayerLook& look = unsealed(layer.look); look.first.x <= look.last.x) {
        include(look.first);
        include(look.last);
    }
    return {first, last};
}

const MapTile* TileMap::tile(const MapLayer& layer, Vec2i cell) const {
    using detail::MapPlane;
    const std::vector<MapPlane>& planes = detail::unsealed(layer.planes);
    for (std::size_t i = planes.size(); i-- > 0;) {
        const std::uint32_t* chunk = planes[i].find(MapPlane::chunk_of(cell));
        const MapTile* found =
            chunk != nullptr ? detail::tile_in(*this, chunk[MapPlane::index_in_chunk(cell)]) : nullptr;
        if (found != nullptr || layer.kind == MapLayerKind::values) return found;
    }
    return nullptr;
}

const MapTile* TileMap::tile(const MapObject& object) const {
    return detail::tile_in(*this, detail::unsealed(object.look).cell);
}

const MapTile* TileMap::tile_at(std::string_view layer, Vec2 point) const {
    const MapLayer& found = this->layer(layer);
    return tile(found, found.layout.cell_at(point));
}

TileGrid TileMap::make_grid(std::string_view layer,
                            std::initializer_list<std::pair<std::string_view, TileShape>> types) const {
    const MapLayer& from = this->layer(layer);
    const MapLayout& layout = from.layout;
    const Vec2i first = layout.cell_at(bounds.min());
    const Vec2i size = layout.cell_at(bounds.max() - Vec2{0.5f, 0.5f}) - first + Vec2i{1, 1};
    if (layout.orientation != MapOrientation::orthogonal || layout.cell_size.x != layout.cell_size.y) {
        exit_with(
            {format_text("{}: the cells of \"{}\" are not squares, as a grid's are; use tile_at", source, layer)});
    }
    TileGrid made(size, Vec2(layout.cell_size).x, layout.bounds(first).min());
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            const MapTile* found = tile(from, first + Vec2i{x, y});
            for (const auto& [type, shape] : types) {
                if (found != nullptr && found->type == type) made.set({x, y}, shape);
            }
        }
    }
    return made;
}

const MapWorld::Place* MapWorld::level_at(Vec2 point, int depth) const {
    for (const Place& place : levels) {
        if (place.depth == depth && place.area.contains(point)) return &place;
    }
    return nullptr;
}

const MapWorld::Place* MapWorld::find(AssetId map) const {
    for (const Place& place : levels) {
        if (hash_name(place.map) == map.hash()) return &place;
    }
    return nullptr;
}

}  // namespace rondo
