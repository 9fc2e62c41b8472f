#include <algorithm>
#include <limits>

#include <rondo/state/document/json.hpp>

#include "maps/ldtk/ldtk.hpp"

namespace rondo::cook::maps {
namespace {

class LdtkLevelReader {
public:
    LdtkLevelReader(MapBuilder& builder, const LdtkProject& project) : builder_(builder), project_(project) {}

    LdtkCounts read(const Node& level) {
        TileMap& map = builder_.map;
        const Vec2i size{level["pxWid"].integer(1, max_cell), level["pxHei"].integer(1, max_cell)};
        map.exported = map.bounds = Rect::between({}, size);
        map.background = level["__bgColor"].color().value_or(colors::clear);
        const int side = project_.root["defaultGridSize"].integer(1, max_tile_side, 16);
        const Document fields =
            ldtk_fields(builder_.context, project_, level["fieldInstances"], {.cell_size = {side, side}});
        map.properties = builder_.stored(fields, {});
        if (!level["bgRelPath"].text().empty()) read_backdrop(level, side);
        // The editor lists them from the front.
        const std::vector<Node> layers = level["layerInstances"].items();
        for (std::size_t i = layers.size(); i-- > 0;) read_layer(layers[i]);
        builder_.finish(builder_.mark_of(fields, {}) != TileShape::empty);
        return counts_;
    }

private:
    static Vec2 pair_in(const Node& list, float fallback) {
        return {list.item(0).real(fallback), list.item(1).real(fallback)};
    }

    void read_backdrop(const Node& level, int side) {
        const Sprite& picture = builder_.context.picture(project_.root.file(), level["bgRelPath"].text());
        const Node placing = level["__bgPos"];
        MapLayer layer{.name = "(background)", .kind = MapLayerKind::image, .layout = {.cell_size = {side, side}}};
        detail::MapLayerLook& look = unsealed(layer.look);
        look.backdrop = true;
        look.repeat_x = look.repeat_y = level["bgPos"].text() == "Repeat";
        // The level's edges crop it.
        const Vec2 scale = pair_in(placing["scale"], 1);
        Vec2 corner = pair_in(placing["topLeftPx"], 0) - pair_in(placing["cropRect"], 0) * scale;
        if (look.repeat_x) corner = (builder_.map.bounds.size() - picture.size) * level.point("bgPivotX", "bgPivotY");
        builder_.set_image(layer, picture, Rect::between({}, picture.size),
                           Rect::between(corner, corner + scale * picture.size));
        builder_.add_layer(std::move(layer), {});
    }

    void read_layer(const Node& node) {
        enum { painted, values, ruled, entities };
        const Node& definition = LdtkProject::definition(project_.layers, node["layerDefUid"]);
        const int type = node["__type"].choice({"Tiles", "IntGrid", "AutoLayer", "Entities"});
        const int side = node["__gridSize"].integer(1, max_tile_side);
        const Vec2 depth = definition.point("parallaxFactorX", "parallaxFactorY");
        MapLayer layer{
            .name = std::string(node["__identifier"].text()),
            .kind = type == values     ? MapLayerKind::values
                    : type == entities ? MapLayerKind::objects
                                       : MapLayerKind::tiles,
            .visible = node["visible"].flag(true),
            .tint = Color{}.faded(node["__opacity"].real(1)),
            .parallax = Vec2{1, 1} - depth,
            .layout = {.cell_size = {side, side}, .origin = node.point("__pxTotalOffsetX", "__pxTotalOffsetY")}};
        if (definition["parallaxScaling"].flag(true)) {
            unsealed(layer.look).parallax_scale = std::max(1 - depth.x, 0.01f);
        } else {
            unsealed(layer.look).parallax_origin = builder_.map.bounds.center();
        }

        std::optional<TileShape> mark = type == ruled ? std::nullopt : shape_named(layer.name);
        stacked_.clear();
        planes_used_ = 0;
        for (const char* list : {"autoLayerTiles", "gridTiles"}) {
            for (const Node& tile : node[list].items()) read_tile(node, definition, tile, side);
        }
        if (type == values) mark = read_values(node, definition, mark);
        for (const Node& entity : node["entityInstances"].items()) {
            const Document fields = ldtk_fields(builder_.context, project_, entity["fieldInstances"], layer.layout);
            MapObject object = ldtk_entity(builder_, project_, entity, layer.layout, fields);
            ++counts_.entities;
            if (object.id == 0) object.id = counts_.entities;  // before LDtk 1.0 they had none
            const std::optional<TileShape> own = builder_.mark_of(fields, object.type);
            builder_.add_object(layer, std::move(object), own, mark);
        }
        builder_.add_layer(std::move(layer), mark);
    }

    // Gives the layer's mark, which counts only if none of its values has one.
    std::optional<TileShape> read_values(const Node& node, const Node& definition, std::optional<TileShape> mark) {
        const Node list = node["intGridCsv"];
        const int columns = node["__cWid"].integer(1, max_cell);
        const std::int64_t count = std::int64_t{columns} * node["__cHei"].integer(1, max_cell);
        if (!list.is(Document::Kind::list)) list.expected("the list that LDtk writes since version 0.8");
        if (std::ssize(list.value().items) != count) list.expected(format_text("a list of {} values", count));

        std::map<int, std::uint32_t> cells;
        bool any_marked = false;
        for (const Node& known : definition["intGridValues"].items()) {
            const int value = known["value"].integer(0, most, static_cast<int>(cells.size()) + 1);
            const std::string_view name = known["identifier"].text();
            any_marked = any_marked || shape_named(name);
            cells[value] = builder_.add_tile({.id = static_cast<std::uint32_t>(value), .type = std::string(name)},
                                             {.mark = shape_named(name)});
        }
        builder_.cell(planes_used_, {}) = 0;  // the last plane is the values', even if there are none
        for (int i = 0; i < count; ++i) {
            const int value = list.item(i).integer(0, most);
            if (value == 0) continue;
            std::uint32_t& cell = cells[value];
            if (cell == 0) cell = builder_.add_tile({.id = static_cast<std::uint32_t>(value)});
            builder_.cell(planes_used_, {i % columns, i / columns}) = cell;
            ++counts_.intgrid_cells;
        }
        return any_marked ? std::nullopt : mark;
    }

    // Each tile goes on the plane above all that it overlaps, so that the tiles of one plane can be drawn in any order.
    void read_tile(const Node& layer, const Node& definition, const Node& tile, int side) {
        const int flips = tile["f"].integer(0, 3, 0);
        ++counts_.tiles;
        counts_.flipped_tiles += flips != 0 ? 1 : 0;
        const LdtkProject::Tileset& tileset = project_.tileset(layer["__tilesetDefUid"]);
        const int size = tileset.node["tileGridSize"].integer(1, max_tile_side);
        const Vec2 lean = definition.point("tilePivotX", "tilePivotY") * static_cast<float>(side - size);
        const Vec2 corner = Vec2{tile["px"].item(0).real(), tile["px"].item(1).real()} + lean;
        const MapLayout grid{.cell_size = {side, side}};
        const Vec2i first = grid.cell_at(corner);
        const Vec2i last = grid.cell_at(corner + Vec2i{size, size} - Vec2{0.01f, 0.01f});
        if (Vec2(first).length() > max_cell) tile["px"].expected("a place in the level");

        builder_.context.cells_read.spend(std::uint64_t{32} * (last.x - first.x + 1) * (last.y - first.y + 1));
        std::size_t plane = 0;
        for (const bool marking : {false, true}) {
            for (int y = first.y; y <= last.y; ++y) {
                for (int x = first.x; x <= last.x; ++x) {
                    std::size_t& height = stacked_[{x, y}];
                    if (marking)
                        height = plane + 1;
                    else
                        plane = std::max(plane, height);
                }
            }
        }
        planes_used_ = std::max(planes_used_, plane + 1);
        const std::uint32_t cell = cell_of(tileset, tile, side, corner - grid.bounds(first).at({0, 1}));
        builder_.cell(plane, first) =
            cell | ((flips & 1) != 0 ? tile_flip_x : 0) | ((flips & 2) != 0 ? tile_flip_y : 0);
    }

    std::uint32_t cell_of(const LdtkProject::Tileset& tileset, const Node& used, int side, Vec2 offset) {
        const Node& node = tileset.node;
        const Vec2 from{used["src"].item(0).real(), used["src"].item(1).real()};
        const float opacity = used["a"].real(1);
        std::uint32_t& cell =
            cells_[{node["uid"].number(), from.x, from.y, offset.x, offset.y, opacity, static_cast<double>(side)}];
        if (cell != 0) return cell;

        const int size = node["tileGridSize"].integer(1, max_tile_side);
        const int id = used["t"].integer(0, most, 0);
        MapTile tile{.id = static_cast<std::uint32_t>(id),
                     .tileset = std::string(node["identifier"].text()),
                     .source = Rect::between(from, from + Vec2i{size, size})};
        unsealed(tile.look) = {.place = Rect::between(offset, offset + Vec2i{size, size}), .opacity = opacity};
        const Document data = custom_data(tileset, id);
        tile.properties = builder_.stored(data, format_text("tile {} of \"{}\"", id, tile.tileset));
        std::optional<TileShape> mark = builder_.mark_of(data, {});
        if (const auto tags = tileset.tags.find(id); tags != tileset.tags.end()) {
            tile.tags = tags->second;
            tile.type = tile.tags.front();
            for (const std::string& tag : tile.tags) mark = mark ? mark : shape_named(tag);
        }
        const Sprite* picture = project_.picture(builder_.context, tileset);
        if (picture != nullptr && !Rect::between({}, picture->size).contains(from)) {
            builder_.context.note_lost_tiles(node.file(), tile.tileset);
        } else if (picture != nullptr) {
            tile.sprite = HashedName(picture->name);
            const detail::MapSheet sheet{tile.sprite,
                                         {side, side},
                                         node["padding"].integer(0, max_tile_side, 0),
                                         node["spacing"].integer(0, max_tile_side, 0)};
            builder_.put_on_sheet(tile, *picture, sheet);
        } else {
            builder_.context.note(
                node.file(),
                format_text("tileset \"{}\" has no picture file, so its tiles are left blank", tile.tileset));
        }
        return cell = builder_.add_tile(std::move(tile), {.mark = mark});
    }

    static Document custom_data(const LdtkProject::Tileset& tileset, int id) {
        const auto found = tileset.data.find(id);
        if (found == tileset.data.end()) return {Document::Kind::record};
        Expected<Document> json = detail::parse_json(bytes_of(found->second));
        if (json && json->kind == Document::Kind::record) return *std::move(json);
        return record_of({{"data", Document::of_text(found->second)}});
    }

    static constexpr int most = std::numeric_limits<int>::max();

    MapBuilder& builder_;
    const LdtkProject& project_;
    LdtkCounts counts_;
    std::map<std::array<double, 7>, std::uint32_t> cells_;
    std::map<Vec2i, std::size_t> stacked_;  // how many planes are taken at each cell of this layer
    std::size_t planes_used_ = 0;
};

}  // namespace

LdtkCounts read_ldtk_level(MapBuilder& builder, const LdtkProject& project, const Node& level) {
    return LdtkLevelReader(builder, project).read(level);
}

}  // namespace rondo::cook::maps
