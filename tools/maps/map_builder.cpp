#include "maps/map_builder.hpp"

#include <algorithm>

#include <rondo/kit/map/map_format.hpp>

#include "maps/collision/bake_colliders.hpp"

namespace rondo::cook::maps {
namespace {

using detail::MapPlane;

// Notes which cells are used, and how far their tiles reach.
void measure_cells(const TileMap& map, MapLayer& layer) {
    detail::MapLayerLook& look = unsealed(layer.look);
    Vec2 low{0, -Vec2(layer.layout.cell_size).y};
    Vec2 high{Vec2(layer.layout.cell_size).x, 0};
    for (const MapPlane& plane : unsealed(layer.planes)) {
        each_cell(plane, [&](Vec2i at, std::uint32_t cell) {
            if (look.first.x > look.last.x) look.first = look.last = at;
            look.first = {std::min(look.first.x, at.x), std::min(look.first.y, at.y)};
            look.last = {std::max(look.last.x, at.x), std::max(look.last.y, at.y)};
            Rect covered = unsealed(tile_in(map, cell)->look).place;
            if ((cell & detail::map_cell_flags) != 0) {
                covered = tile_to_cell(layer.layout, covered, cell).around({0, 0, 1, 1});
            }
            low = {std::min(low.x, covered.x), std::min(low.y, covered.y)};
            high = {std::max(high.x, covered.max().x), std::max(high.y, covered.max().y)};
        });
    }
    look.reach = Rect::between(low, high);
}

}  // namespace

std::optional<TileShape> shape_named(std::string_view word) {
    // In the order of TileShape, and then other words for what is solid.
    static constexpr std::array<std::string_view, 14> names{
        "no_collision",     "solid",           "one_way", "slope_up", "slope_down", "gentle_up_low", "gentle_up_high",
        "gentle_down_high", "gentle_down_low", "solids",  "wall",     "walls",      "collision",     "collisions"};
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (!detail::same_word(word, names[i])) continue;
        return i <= static_cast<std::size_t>(TileShape::gentle_down_low) ? static_cast<TileShape>(i) : TileShape::solid;
    }
    return {};
}

MapBuilder::MapBuilder(ImportContext& shared, std::string map_name, std::string_view part)
    : context(shared), name(std::move(map_name)) {
    map.source = format_text("assets/{}{}{}", context.file_name, part.empty() ? "" : ": ", part);
}

std::uint32_t MapBuilder::add_tile(MapTile tile, TileCollision solid) {
    context.detail_bytes.spend(256 + tile.tileset.size() + tile.type.size());
    for (const std::string& tag : tile.tags) context.detail_bytes.spend(32 + tag.size());
    map.tiles.push_back(std::move(tile));
    tile_collisions.push_back(std::move(solid));
    return static_cast<std::uint32_t>(map.tiles.size());
}

void MapBuilder::put_on_sheet(MapTile& tile, const Sprite& picture, const detail::MapSheet& sheet) {
    const Vec2i step = sheet.size + Vec2i{sheet.spacing, sheet.spacing};
    const Vec2i room = picture.size + Vec2i{sheet.spacing - sheet.margin, sheet.spacing - sheet.margin};
    const Vec2i count{room.x / step.x, room.y / step.y};
    const Vec2i from{static_cast<int>(tile.source.x) - sheet.margin, static_cast<int>(tile.source.y) - sheet.margin};
    const Vec2i at{from.x / step.x, from.y / step.y};
    const Vec2 size = sheet.size;
    detail::MapTileLook& look = unsealed(tile.look);
    if (look.place != Rect{0, -size.y, size.x, size.y} || tile.source.size() != size || look.opacity != 1) return;
    if (from != Vec2i{at.x * step.x, at.y * step.y} || !Rect::between({}, count).contains(at)) return;
    std::vector<detail::MapSheet>& sheets = unsealed(map.sheets);
    auto known = std::find(sheets.begin(), sheets.end(), sheet);
    if (known == sheets.end()) known = sheets.insert(known, sheet);
    look.sheet = static_cast<std::uint32_t>(known - sheets.begin() + 1);
    look.number = at.y * count.x + at.x + 1;
}

void MapBuilder::set_image(MapLayer& layer, const Sprite& picture, Rect source, Rect place) {
    unsealed(layer.image) = {.cell = add_tile({.sprite = HashedName(picture.name), .source = source}), .place = place};
}

std::uint32_t& MapBuilder::cell(std::size_t plane, Vec2i at) {
    if (planes_.size() <= plane) planes_.resize(plane + 1);
    std::vector<std::uint32_t>& chunk = planes_[plane][MapPlane::chunk_of(at)];
    if (chunk.empty()) {
        cells_kept_.spend(MapPlane::area);
        chunk.resize(MapPlane::area);
    }
    return chunk[MapPlane::index_in_chunk(at)];
}

void MapBuilder::add_layer(MapLayer layer, std::optional<TileShape> mark) {
    context.detail_bytes.spend(512);
    for (const Chunks& chunks : std::exchange(planes_, {})) {
        MapPlane& plane = unsealed(layer.planes).emplace_back();
        plane.cells.reserve(chunks.size() * MapPlane::area);
        for (const auto& [place, cells] : chunks) {
            plane.chunks.push_back(place);
            plane.cells.insert(plane.cells.end(), cells.begin(), cells.end());
        }
    }
    measure_cells(map, layer);
    // What scrolls at another speed is not where it seems to be.
    layer_marks.push_back(layer.parallax == Vec2{1, 1} ? mark : TileShape::empty);
    map.layers.push_back(std::move(layer));
}

void MapBuilder::add_object(MapLayer& layer, MapObject object, std::optional<TileShape> mark,
                            std::optional<TileShape> layer_mark) {
    context.detail_bytes.spend(384 + object.name.size() + object.type.size() + object.text.size() +
                               8 * object.points.size());
    object.scenery = object.type.empty() || mark.value_or(TileShape::empty) != TileShape::empty;
    if (object.scenery && layer_mark != TileShape::empty && layer.parallax == Vec2{1, 1}) {
        const std::uint32_t cell = unsealed(object.look).cell;
        const std::uint32_t number = cell & ~detail::map_cell_flags;
        const auto turned = detail::Affine::of(object.pos, object.angle, {1, 1});
        const std::optional<CollisionShape> whole = CollisionShape::of(object);
        const auto to_map = turned * tile_to_cell({}, unsealed(object.look).place, cell);
        const std::span<const CollisionShape> drawn =
            number != 0 ? tile_collisions[number - 1].shapes : std::span<const CollisionShape>();
        for (CollisionShape& shape : shapes_for(mark ? mark : layer_mark, drawn, whole, to_map,
                                                turned * tile_to_cell({}, Rect::around({}, object.size), cell))) {
            context.detail_bytes.spend(64 + 8 * shape.points.size());
            wall_objects.push_back(std::move(shape));
        }
    }
    layer.objects.push_back(std::move(object));
}

MapProperties MapBuilder::stored(const Document& properties, std::string_view owner) {
    if (properties.items.empty()) return {};
    detail::Blob encoded(detail::encode(properties));
    std::string whose = format_text("{}{}{}", map.source, owner.empty() ? "" : ": ", owner);
    context.detail_bytes.spend(encoded.size() + whose.size() + 16 * properties.items.size());
    return {std::move(encoded), std::move(whose)};
}

std::optional<TileShape> MapBuilder::mark_of(const Document& properties, std::string_view word) {
    for (std::size_t i = 0; i < properties.keys.size(); ++i) {
        if (!detail::same_word(properties.keys[i], "collision")) continue;
        const Document& value = properties.items[i];
        if (value.kind == Document::Kind::boolean) return value.bits != 0 ? TileShape::solid : TileShape::empty;
        if (value.text == "true") return TileShape::solid;
        if (value.text == "false" || detail::same_word(value.text, "none")) return TileShape::empty;
        if (const auto shape = shape_named(value.text)) return shape;
        context.note(context.import.source(),
                     "a \"collision\" property is not true, false or the name of a TileShape, and so has no effect");
    }
    return shape_named(word);
}

void MapBuilder::finish(bool collides) {
    if (!collides) {
        std::ranges::fill(layer_marks, TileShape::empty);
        wall_objects.clear();
    }
    bake_colliders(*this);
    Expected<Bytes> cooked = detail::encode_map(map);
    if (!cooked) refuse(context.import.source(), "{}; keep within {} pixels", cooked.error().message, max_distance);
    context.cooked_bytes.spend(cooked->size());
    context.import.add(detail::map_kind, name, *std::move(cooked));
}

std::int64_t MapBuilder::solid_cells() const {
    std::int64_t count = 0;
    for (int y = 0; y < map.grid.size().y; ++y) {
        for (int x = 0; x < map.grid.size().x; ++x) count += map.grid.at({x, y}) != TileShape::empty ? 1 : 0;
    }
    return count;
}

}  // namespace rondo::cook::maps
