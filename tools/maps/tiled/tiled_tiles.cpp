#include <algorithm>

#include <rondo/base/parse.hpp>

#include "maps/tiled/tiled.hpp"

namespace rondo::cook::maps {
namespace {

constexpr int max_tile_id = 0x0FFFFFFF;

bool is_collection(const Node& tileset) { return tileset["image"].text().empty() && !tileset["imagedata"]; }

}  // namespace

void TiledTiles::add(Table& table, const Node& entry) {
    // A name that starts with a colon is one of the editor's own tilesets, for its rules. It has nothing to draw.
    const std::string_view source = entry["source"].text();
    const Node node = source.empty() || source.starts_with(':') ? entry : files_.follow(entry["source"], "tileset");
    const auto [known, is_new] = sets_.try_emplace(&node.value(), Set{node});
    for (const Node& tile : is_new ? node["tiles"].items() : std::vector<Node>()) {
        // Before Tiled 1.2, JSON had a record with the ids for keys.
        const std::uint64_t id = detail::parse_unsigned(tile.key()).value_or(max_tile_id + 1);
        known->second.described.insert_or_assign(
            id <= max_tile_id ? static_cast<std::uint32_t>(id) : tile["id"].integer(0, max_tile_id), tile);
    }
    // An empty tileset has the same first id as the next.
    table[entry["firstgid"].integer(1, max_tile_id)] = &known->second;
}

TiledTiles::Found TiledTiles::find(const Table& table, std::uint32_t global_id, const Source& file) {
    const std::uint32_t bare = global_id & ~detail::map_cell_flags;
    auto owner = table.upper_bound(bare);
    if (owner == table.begin()) refuse(file, "uses tile {}, which is in none of its tilesets; add that tileset", bare);
    --owner;
    const std::uint32_t id = bare - owner->first;
    return {cell_of(*owner->second, id) | (global_id & detail::map_cell_flags), owner->second, id};
}

Node TiledTiles::description(const Set& set, std::uint32_t id) {
    const auto found = set.described.find(id);
    return found != set.described.end() ? found->second : set.node[""];
}

Document TiledTiles::properties(const Set& set, std::uint32_t id, Document inherited) const {
    const std::string key = format_text("{}", id);
    return properties_.read(description(set, id)["properties"].or_else(set.node["tileproperties"][key]),
                            std::move(inherited));
}

Rect TiledTiles::fitted(const Set& set, Vec2 picture, Rect area) {
    if (!(picture.x > 0 && picture.y > 0)) return area;
    Vec2 scale = area.size() / picture;
    Vec2 size = area.size();
    if (set.node["fillmode"].choice({"stretch", "preserve-aspect-fit"}) == 1) {
        scale.x = scale.y = std::min(scale.x, scale.y);
        size = picture * scale;
    }
    return Rect::around(area.center() + set.node["tileoffset"].point("x", "y") * scale, size);
}

// Finds a tile's picture, and its place in its cell.
void TiledTiles::cut(Set& set, MapTile& tile) {
    const Node& node = set.node;
    const Node own = description(set, tile.id);
    const bool collection = is_collection(node);
    if (!collection && set.picture == nullptr) set.picture = tiled_picture(builder_.context, node);
    const Sprite* picture = collection ? tiled_picture(builder_.context, own) : set.picture;
    if (picture == nullptr) return;
    detail::MapSheet sheet{HashedName(picture->name)};
    if (collection) {
        const Vec2 corner = own.point("x", "y");
        tile.source = Rect::between(corner, corner + own.point("width", "height", picture->size));
        if (!Rect::between({}, picture->size).contains(corner)) return;
    } else {
        sheet.size = {node["tilewidth"].integer(1, max_tile_side), node["tileheight"].integer(1, max_tile_side)};
        sheet.margin = node["margin"].integer(0, max_tile_side, 0);
        sheet.spacing = node["spacing"].integer(0, max_tile_side, 0);
        // As in Tiled, the picture decides how many there are, whatever the tileset remembers.
        const Vec2i step = sheet.size + Vec2i{sheet.spacing, sheet.spacing};
        const int columns = (picture->size.x - sheet.margin + sheet.spacing) / step.x;
        const int rows = (picture->size.y - sheet.margin + sheet.spacing) / step.y;
        if (const int saved = node["columns"].integer(0, max_tile_id, 0); saved != 0 && saved != columns) {
            builder_.context.note(node.file(),
                                  format_text("tileset \"{}\" was saved with {} columns, and its picture now has "
                                              "{}; open the map in Tiled to check its tiles",
                                              tile.tileset, saved, columns));
        }
        const auto id = static_cast<int>(tile.id);
        if (columns <= 0 || id / columns >= rows) return;
        const Vec2i corner{sheet.margin + id % columns * step.x, sheet.margin + id / columns * step.y};
        tile.source = Rect::between(corner, corner + sheet.size);
    }
    tile.sprite = sheet.sprite;
    const Vec2 size =
        node["tilerendersize"].choice({"tile", "grid"}) == 1 ? Vec2(layout_.cell_size) : tile.source.size();
    unsealed(tile.look).place = fitted(set, tile.source.size(), {0, -size.y, size.x, size.y});
    if (!collection && layout_.orientation == MapOrientation::orthogonal && sheet.size == layout_.cell_size) {
        builder_.put_on_sheet(tile, *picture, sheet);
    }
}

std::vector<CollisionShape> TiledTiles::shapes(const Set& set, const MapTile& tile) {
    std::vector<CollisionShape> all;
    const std::vector<Node> objects = description(set, tile.id)["objectgroup"]["objects"].items();
    if (objects.empty() || tile.source.empty()) return all;
    detail::Affine to_picture;
    if (const Node grid = set.node["grid"]; grid["orientation"].text() == "isometric") {
        const Vec2i size{grid["width"].integer(1, max_tile_side), grid["height"].integer(1, max_tile_side)};
        to_picture = tiled_projection({MapOrientation::isometric, size, {0, tile.source.h - Vec2(size).y}});
    }
    for (const Node& object : objects) {
        // Tiled opens such a tileset, and shows no shape there.
        if (object["template"] && !files_.finds(object["template"])) continue;
        const Node base = object["template"] ? files_.follow(object["template"], "template")["object"] : object[""];
        const std::string_view type = tiled_class(object["type"] || object["class"] ? object : base);
        Document inherited = properties_.read(base["properties"], properties_.defaults(type, "object"));
        const std::optional<TileShape> mark =
            builder_.mark_of(properties_.read(object["properties"], std::move(inherited)), type);
        std::optional<CollisionShape> shape = CollisionShape::of(tiled_shape(object, base, to_picture));
        if (!shape || mark == TileShape::empty) continue;
        builder_.context.detail_bytes.spend(64 + 8 * shape->points.size());
        shape->one_way = mark == TileShape::one_way;
        all.push_back(shape->moved(detail::Affine::of({}, 0, Vec2{1, 1} / tile.source.size())));
    }
    return all;
}

std::uint32_t TiledTiles::cell_of(Set& set, std::uint32_t id) {
    if (const auto known = set.cells.find(id); known != set.cells.end()) return known->second;
    const Node own = description(set, id);
    MapTile tile{.id = id, .tileset = std::string(set.node["name"].text()), .type = std::string(tiled_class(own))};
    cut(set, tile);
    if (!tile.sprite && !set.node["source"])
        builder_.context.note_lost_tiles(builder_.context.import.source(), tile.tileset);
    const Document own_properties = properties(set, id, properties_.defaults(tile.type, "tile"));
    tile.properties = builder_.stored(own_properties, format_text("tile {} of \"{}\"", id, tile.tileset));
    TileCollision solid{builder_.mark_of(own_properties, tile.type), shapes(set, tile)};
    if (own["animation"]) animated_.emplace_back(&set, id);
    return set.cells[id] = builder_.add_tile(std::move(tile), std::move(solid));
}

void TiledTiles::animate() {
    // A frame may be a tile that is new, and animated itself; so the queue grows.
    for (; !animated_.empty(); animated_.pop_front()) {
        const auto [set, id] = animated_.front();
        std::vector<detail::MapFrame> frames;
        std::int64_t end = 0;
        for (const Node& frame : description(*set, id)["animation"].items()) {
            end += frame["duration"].integer(0, 1 << 30);
            if (end > 1 << 30) frame["duration"].expected("a shorter time");
            frames.push_back(
                {cell_of(*set, frame["tileid"].integer(0, max_tile_id)) - 1, static_cast<std::uint32_t>(end)});
        }
        unsealed(builder_.map.tiles[set->cells[id] - 1].look).frames = std::move(frames);
    }
}

}  // namespace rondo::cook::maps
