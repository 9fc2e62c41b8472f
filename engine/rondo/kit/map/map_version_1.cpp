#include <algorithm>
#include <cstring>

#include <rondo/kit/map/map_format.hpp>
#include <rondo/state/binary/pack.hpp>

// A map in pak format 1 has no schema, so these structs are its schema: never change them. From them its fields go by
// name into today's, as any stored value's do.
namespace rondo::detail {
namespace map_version_1 {

using Enum = std::uint8_t;

struct Sheet {
    AssetId sprite;
    Vec2i size;
    int margin, spacing;
};

struct Tile {
    struct Frame {
        std::uint32_t tile, end_ms;
    };
    struct Look {
        Rect place;
        float opacity;
        std::uint32_t sheet, number;
        std::vector<Frame> frames;
    };

    std::uint32_t id;
    std::string tileset, type;
    std::vector<std::string> tags;
    MapProperties properties;
    AssetId sprite;
    Rect source;
    Look look;
};

struct Object {
    struct Look {
        std::uint32_t cell;
        Rect place;
        Color color;
        float text_size;
        bool wrap;
        Enum align, anchor;
    };

    Enum shape;
    std::uint64_t id;
    std::string name, type;
    Vec2 pos, size;
    float angle;
    Vec2 pivot;
    std::vector<Vec2> points;
    std::vector<std::string> tags;
    std::string text;
    bool visible, scenery;
    MapProperties properties;
    Look look;
};

struct Layer {
    struct Layout {
        Enum orientation;
        Vec2i cell_size;
        Vec2 origin;
        bool stagger_x, stagger_even;
        int hex_side;
        Vec2i skew;
    };
    struct Look {
        Enum blend;
        Vec2 parallax_origin;
        float parallax_scale;
        bool backdrop, repeat_x, repeat_y, overlapping, leftwards, upwards;
        Rect reach;
        Vec2i first, last;
    };
    struct Plane {
        std::vector<Vec2i> chunks;
        std::vector<std::uint32_t> cells;
    };

    Enum kind;
    std::string name, type;
    int group;
    bool visible;
    Color tint;
    Vec2 parallax;
    Layout layout;
    std::vector<Object> objects;
    MapProperties properties;
    Look look;
    Object::Look image;
    std::vector<Plane> planes;
};

struct Map {
    struct Grid {
        Vec2i size;
        Vec2 origin;
        float tile_size, tile_height;
        std::vector<Enum> cells;
    };
    struct Wall {
        Vec2 pos, size;
        float radius;
        bool one_way;
    };

    std::string source;
    Rect bounds, exported;
    Color background;
    MapProperties properties;
    std::vector<Sheet> sheets;
    std::vector<Tile> tiles;
    std::vector<Layer> layers;
    Grid grid;
    std::vector<Wall> walls;
};

namespace {

// Fields lie in order, as they do in memory. A text or a list starts with its length, as a varint.
void read(ByteReader& in, const Type& type, void* value) {
    if (type.kind == Type::Kind::record) {
        for (const Type::Field& field : type.fields)
            read(in, *field.type, static_cast<std::byte*>(value) + field.offset);
    } else if (type.kind == Type::Kind::text) {
        *static_cast<std::string*>(value) = in.get_text();
    } else if (type.kind == Type::Kind::blob) {
        const ByteView bytes = bytes_of(in.get_text());
        *static_cast<Blob*>(value) = Blob(Bytes(bytes.begin(), bytes.end()));
    } else if (type.kind == Type::Kind::list) {
        // A false count runs out of input, and from there on takes no memory.
        const std::uint64_t count = in.get_varint();
        bool past_end = false;
        const auto read_element = [&](void* element) {
            read(in, type.element(), element);
            past_end = !in.ok();
        };
        type.fill(value, static_cast<std::size_t>(std::min<std::uint64_t>(count, in.remaining() + 1)),
                  {read_element, &past_end});
    } else if (const ByteView bytes = in.get_bytes(type.size); in.ok()) {
        std::memcpy(value, bytes.data(), type.size);
    }
}

}  // namespace
}  // namespace map_version_1

bool read_version_1_map(ByteView entry, const Type& type, TileMap& map) {
    const Type& old_type = type_of<map_version_1::Map>();
    map_version_1::Map old{};
    ByteReader in(entry);
    map_version_1::read(in, old_type, &old);
    if (!in.ok() || in.remaining() != 0) return false;

    Expected<Bytes> flat = flatten(old_type, &old);
    if (!flat || !unflatten(Schema::of(old_type), *std::move(flat), type, &map, "map")) return false;
    for (Body& wall : map.walls) wall.kind = BodyKind::fixed;
    return true;
}

}  // namespace rondo::detail
