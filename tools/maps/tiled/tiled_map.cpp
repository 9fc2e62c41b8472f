#include <algorithm>

#include <rondo/kit/map/map_painter.hpp>

#include "maps/tiled/tiled.hpp"
#include "maps/tiled/tiled_cells.hpp"
#include "maps/tiled/tiled_layout.hpp"

namespace rondo::cook::maps {
namespace {

// What a layer has from the groups that it is in.
struct Inherited {
    int group = -1;
    Vec2 offset{};
    Vec2 parallax{1, 1};
    Color tint{};
    float opacity = 1;
    bool visible = true;
    std::optional<TileShape> mark{};
};

class TiledMapReader {
public:
    TiledMapReader(ImportContext& context, TiledFiles& files, const Node& root)
        : shop_(context),
          files_(files),
          root_(root),
          layout_(tiled_layout(root)),
          infinite_(root["infinite"].flag(false)) {}

    void read() {
        TileMap& map = builder_.map;
        const Vec2i size{root_["width"].integer(0, max_cell), root_["height"].integer(0, max_cell)};
        if (!infinite_) static_cast<void>(area_of(size));
        for (const Node& entry : root_["tilesets"].items()) tiles_.add(table_, entry);
        const Document properties =
            properties_.read(root_["properties"], properties_.defaults(root_["class"].text(), "map"));
        map.properties = builder_.stored(properties, {});
        map.background = root_["backgroundcolor"].color().value_or(colors::clear);
        for (const Node& layer : root_["layers"].items()) read_layer(layer, {});
        tiles_.animate();

        map.bounds = infinite_ ? used_bounds() : tiled_bounds(layout_, {}, size);
        if (std::max(map.bounds.min().length(), map.bounds.max().length()) > max_distance) {
            refuse(root_.file(), "reaches more than {} pixels from the origin; split it", max_distance);
        }
        const Rect margins = box_around(offsets_);
        map.exported = Rect::between(map.bounds.min() + Vec2{std::floor(margins.x), std::floor(margins.y)},
                                     map.bounds.max() + Vec2{std::ceil(margins.max().x), std::ceil(margins.max().y)});
        builder_.finish(builder_.mark_of(properties, {}) != TileShape::empty);
        give_facts(size);
    }

private:
    [[nodiscard]] std::size_t area_of(Vec2i size) const {
        if (std::int64_t{size.x} * size.y > max_layer_cells) {
            refuse(root_.file(), "has {}x{} cells, and the most is {}; split it, or make it infinite", size.x, size.y,
                   max_layer_cells);
        }
        return static_cast<std::size_t>(size.x) * size.y;
    }

    // Tiled keeps an infinite map in chunks of 16 cells.
    [[nodiscard]] Rect used_bounds() const {
        std::vector<Vec2> corners;
        for (const MapLayer& layer : builder_.map.layers) {
            const detail::MapLayerLook& look = unsealed(layer.look);
            if (!unsealed(layer.planes).empty()) corners.insert(corners.end(), {look.first, look.last});
        }
        if (corners.empty()) return tiled_bounds(layout_, {}, {1, 1});
        const Rect used = box_around(corners);
        const Vec2i first{static_cast<int>(used.x) & ~15, static_cast<int>(used.y) & ~15};
        const Vec2i end{(static_cast<int>(used.max().x) | 15) + 1, (static_cast<int>(used.max().y) | 15) + 1};
        return tiled_bounds(layout_, first, end - first);
    }

    void read_layer(const Node& node, Inherited state) {
        constexpr std::array kinds{MapLayerKind::tiles, MapLayerKind::objects, MapLayerKind::image,
                                   MapLayerKind::group};
        MapLayer layer{.name = std::string(node["name"].text()),
                       .type = std::string(node["class"].text()),
                       .kind = kinds[node["type"].choice({"tilelayer", "objectgroup", "imagelayer", "group"})],
                       .group = state.group,
                       .layout = layout_};
        const Document properties = properties_.read(node["properties"], properties_.defaults(layer.type, "layer"));
        const auto mark = builder_.mark_of(properties, shape_named(layer.type) ? layer.type : layer.name);
        if (mark) state.mark = mark;
        // Before Tiled 0.15, an image layer had its offset in x and y.
        state.offset +=
            node.point("offsetx", "offsety", layer.kind == MapLayerKind::image ? node.point("x", "y") : Vec2{});
        state.opacity *= clamped(node["opacity"].real(1), 0, 1);
        state.tint = detail::tinted(state.tint, tint_of(node));
        layer.parallax = state.parallax = state.parallax * node.point("parallaxx", "parallaxy", {1, 1});
        layer.visible = state.visible = node["visible"].flag(true) && state.visible;
        layer.tint = state.tint.faded(state.opacity);
        layer.layout.origin += state.offset;
        layer.properties = builder_.stored(properties, format_text("layer \"{}\"", layer.name));
        unsealed(layer.look).blend = blend_of(node);
        unsealed(layer.look).parallax_origin = root_.point("parallaxoriginx", "parallaxoriginy");

        const MapLayerKind kind = layer.kind;
        if (kind == MapLayerKind::tiles) read_tiles(node, layer);
        if (kind == MapLayerKind::objects) read_objects(node, layer, state.mark);
        if (kind == MapLayerKind::image) read_image(node, layer, state.offset);
        if (kind != MapLayerKind::group) offsets_.push_back(state.offset);
        state.group = static_cast<int>(builder_.map.layers.size());
        builder_.add_layer(std::move(layer), state.mark);
        detail::MapLayerLook& look = unsealed(builder_.map.layers.back().look);
        look.overlapping =
            layout_.orientation != MapOrientation::orthogonal || look.reach.size() != Vec2(layout_.cell_size);
        if (kind != MapLayerKind::group) return;
        for (const Node& inner : node["layers"].items()) read_layer(inner, state);
    }

    Color tint_of(const Node& layer) {
        const std::optional<Color> tint = layer["tintcolor"].color();
        if (!tint || layer["tintcolor"].text().starts_with('#')) return tint.value_or(Color{});
        shop_.note(layer.file(),
                   format_text("the tint of layer \"{}\" lacks its #, and is ignored, as Tiled ignores it",
                               layer["name"].text()));
        return {};
    }

    BlendMode blend_of(const Node& layer) {
        const std::string_view mode = layer["mode"].text();
        if (mode == "add" || mode == "multiply") return mode == "add" ? BlendMode::additive : BlendMode::multiply;
        if (!mode.empty() && mode != "normal") {
            shop_.note(layer.file(),
                       format_text("layer \"{}\" has the blend mode \"{}\", and is drawn as normal; there "
                                   "are only normal, add and multiply",
                                   layer["name"].text(), mode));
        }
        return BlendMode::alpha;
    }

    void read_tiles(const Node& node, MapLayer& layer) {
        if (layout_.orientation == MapOrientation::orthogonal || layout_.orientation == MapOrientation::oblique) {
            const int order = root_["renderorder"].choice({"right-down", "right-up", "left-down", "left-up"});
            unsealed(layer.look).upwards = order % 2 == 1;
            unsealed(layer.look).leftwards = order >= 2;
        }
        const auto corner = [](const Node& of) {
            return Vec2i{of["x"].integer(-max_cell, max_cell, 0), of["y"].integer(-max_cell, max_cell, 0)};
        };
        for (const Node& chunk : node["chunks"].items()) read_block(node, chunk, corner(node) + corner(chunk));
        const bool blank =
            !node["data"] || (node["data"].is(Document::Kind::text) && trimmed(node["data"].text()).empty());
        if (!blank || !(infinite_ || node["chunks"])) read_block(node, node, corner(node));
    }

    void read_block(const Node& layer, const Node& block, Vec2i corner) {
        const Vec2i size{block["width"].or_else(root_["width"]).integer(0, max_cell),
                         block["height"].or_else(root_["height"]).integer(0, max_cell)};
        shop_.cells_read.spend(area_of(size));
        const std::vector<std::uint32_t> ids = read_cells(layer, block["data"], area_of(size));
        std::uint32_t last_id = 0;
        std::uint32_t cell = 0;
        for (int i = 0; i < std::ssize(ids); ++i) {
            if ((ids[i] & ~detail::map_cell_flags) == 0) continue;
            if (ids[i] != last_id) cell = tiles_.find(table_, last_id = ids[i], root_.file()).cell;
            builder_.cell(0, corner + Vec2i{i % size.x, i / size.x}) = cell;
            ++tile_count_;
            flipped_count_ += (cell & detail::map_cell_flags) != 0 ? 1 : 0;
        }
    }

    void read_image(const Node& node, MapLayer& layer, Vec2 offset) {
        unsealed(layer.look).repeat_x = node["repeatx"].flag(false);
        unsealed(layer.look).repeat_y = node["repeaty"].flag(false);
        if (const Sprite* picture = tiled_picture(shop_, node)) {
            const Rect whole = Rect::between({}, picture->size);
            builder_.set_image(layer, *picture, whole, whole.moved(offset));
        }
    }

    void read_objects(const Node& node, MapLayer& layer, std::optional<TileShape> layer_mark) {
        for (const Node& own : node["objects"].items()) {
            const Node pattern = own["template"] ? files_.follow(own["template"], "template") : own[""];
            const Node base = pattern["object"];
            MapObject object = tiled_shape(own, base, tiled_projection(layer.layout));
            // Before Tiled 0.11, objects had no ids.
            ++object_count_;
            object.id = own["id"] ? own["id"].wide(0, 0xFFFFFFFF) : 0;
            if (object.id == 0) object.id = (std::uint64_t{1} << 32) + object_count_;
            object.type = tiled_class(own["type"] || own["class"] ? own : base);
            Document properties = object.shape == MapShape::tile ? read_tile_object(own, pattern, object)
                                                                 : properties_.defaults(object.type, "object");
            Color& color = unsealed(object.look).color;
            color = color.faded(own["opacity"].or_else(base["opacity"]).real(1));

            properties = properties_.read(base["properties"], std::move(properties));
            properties = properties_.read(own["properties"], std::move(properties));
            object.properties = builder_.stored(
                properties, format_text("object {} ({})", object.id, object.type.empty() ? object.name : object.type));
            const std::optional<TileShape> mark = builder_.mark_of(properties, object.type);
            builder_.add_object(layer, std::move(object), mark, layer_mark);
        }
        if (node["draworder"].choice({"topdown", "index"}) == 0) sort_downwards(layer.objects);
    }

    static void sort_downwards(std::vector<MapObject>& objects) {
        std::multimap<float, MapObject> sorted;
        for (MapObject& object : objects) {
            const float y = object.pivot.y;
            sorted.emplace(y, std::move(object));
        }
        objects.clear();
        for (auto& [y, object] : sorted) objects.push_back(std::move(object));
    }

    // Gives the properties that it has from its class and its tile.
    Document read_tile_object(const Node& own, const Node& pattern, MapObject& object) {
        const Node id = own["gid"].or_else(pattern["object"]["gid"]);
        // Objects are flipped, and turned only by their angle.
        const auto global_id =
            static_cast<std::uint32_t>(id.wide(0, 0xFFFFFFFF)) & ~(tile_transpose | detail::map_cell_hex_turn);
        object.pos = object.pivot;
        if ((global_id & ~detail::map_cell_flags) == 0) return properties_.defaults(object.type, "object");
        TiledTiles::Table borrowed;
        if (!own["gid"] && pattern["tileset"]) tiles_.add(borrowed, pattern["tileset"]);
        const TiledTiles::Found found = tiles_.find(own["gid"] ? table_ : borrowed, global_id, id.file());
        const MapTile& tile = *tile_in(builder_.map, found.cell);
        if (object.type.empty()) object.type = tile.type;
        if (object.size.x == 0) object.size.x = tile.source.w;
        if (object.size.y == 0) object.size.y = tile.source.h;

        const int corner =
            found.set->node["objectalignment"].choice({"unspecified", "topleft", "top", "topright", "left", "center",
                                                       "right", "bottomleft", "bottom", "bottomright"});
        const int chosen = corner != 0 ? corner - 1 : layout_.orientation == MapOrientation::isometric ? 7 : 6;
        const Vec2 anchor = Vec2(Vec2i{chosen % 3, chosen / 3}) / 2 * object.size;
        const Rect place =
            TiledTiles::fitted(*found.set, tile.source.size(), Rect::between(-anchor, object.size - anchor));
        object.pos += place.center().rotated(object.angle);
        unsealed(object.look) = {.cell = found.cell, .place = Rect::around({}, place.size())};
        return tiles_.properties(*found.set, found.id, properties_.defaults(object.type, "object"));
    }

    void give_facts(Vec2i size) {
        Import& import = shop_.import;
        const std::vector<MapLayer>& layers = builder_.map.layers;
        import.fact("kind", "map");
        import.fact("orientation", root_["orientation"].text());
        import.fact("infinite", Document{Document::Kind::boolean, infinite_ ? 1U : 0U});
        const auto count = [&](MapLayerKind kind) -> std::int64_t {
            return std::ranges::count(layers, kind, &MapLayer::kind);
        };
        for (const auto& [key, value] : std::initializer_list<std::pair<std::string_view, std::int64_t>>{
                 {"width", size.x},
                 {"height", size.y},
                 {"tile_width", layout_.cell_size.x},
                 {"tile_height", layout_.cell_size.y},
                 {"tilesets", std::ssize(root_["tilesets"].items())},
                 {"tile_layers", count(MapLayerKind::tiles)},
                 {"image_layers", count(MapLayerKind::image)},
                 {"object_layers", count(MapLayerKind::objects)},
                 {"tiles", tile_count_},
                 {"flipped_tiles", flipped_count_},
                 {"objects", object_count_},
                 {"solid_cells", builder_.solid_cells()},
                 {"walls", std::ssize(builder_.map.walls)}}) {
            import.fact(key, value);
        }
    }

    ImportContext& shop_;
    TiledFiles& files_;
    Node root_;
    MapLayout layout_;
    bool infinite_;
    MapBuilder builder_{shop_, shop_.import.source().name};
    TiledProperties properties_{builder_};
    TiledTiles tiles_{builder_, files_, properties_, layout_};
    TiledTiles::Table table_;
    std::vector<Vec2> offsets_{Vec2{}};
    std::int64_t tile_count_ = 0;
    std::int64_t flipped_count_ = 0;
    std::int64_t object_count_ = 0;
};

}  // namespace

void import_tiled_map(ImportContext& context, TiledFiles& files, const Node& root) {
    TiledMapReader(context, files, root).read();
}

}  // namespace rondo::cook::maps
