#include <algorithm>

#include <rondo/kit/map/map_format.hpp>
#include <rondo/kit/map/map_solids.hpp>
#include <rondo/state/binary/pack.hpp>
#include <rondo/state/document/integer.hpp>

namespace rondo::detail {
namespace {

// An entry of pak format 1 starts with the length of a name, which is never 0.
constexpr std::uint8_t schema_follows = 0;

// A map cannot be copied, so it is no state, and `type_of` does not take it.
const Type& map_type() {
    const auto list = [](void* sample, FieldLister& field) {
        TileMap& map = *static_cast<TileMap*>(sample);
        field("source", map.source);
        field("bounds", map.bounds);
        field("exported", map.exported);
        field("background", map.background);
        field("properties", map.properties);
        field("layers", map.layers);
        field("tiles", map.tiles);
        field("grid", map.grid);
        field("walls", map.walls);
        field("solids", map.solids);
        field("sheets", map.sheets);
    };
    static const Type type = record_type({type_signature<TileMap>(), sizeof(TileMap), alignof(TileMap), list});
    return type;
}

constexpr float largest_real = 0x1p27f;
constexpr int largest_integer = 1 << 22;

// Whether no sum of the numbers in these values can overflow, and each enum is one of its enumerators. In a map those
// count from 0, and what is unsigned is an id, or an index that is checked by itself.
bool numbers_in_range(const Type& type, const void* first, std::size_t count) {
    const auto* bytes = static_cast<const std::byte*>(first);
    const auto each = [&](auto holds) {
        for (std::size_t i = 0; i < count; ++i) {
            if (!holds(bytes + i * type.size)) return false;
        }
        return true;
    };
    switch (type.kind) {
        case Type::Kind::real:
            return each([](const void* real) { return std::abs(*static_cast<const float*>(real)) <= largest_real; });
        case Type::Kind::signed_integer:
            return each([&](const void* integer) { return std::abs(integer_at(type, integer)) <= largest_integer; });
        case Type::Kind::unsigned_integer: {
            if (type.enumerators.empty()) return true;
            const std::int64_t last = type.enumerators.values.back();
            if (type.size == 1)
                return each([&](const std::byte* value) { return std::to_integer<int>(*value) <= last; });
            return each([&](const void* value) { return integer_at(type, value) <= last; });
        }
        case Type::Kind::record:
            return each([&](const std::byte* record) {
                return std::ranges::all_of(type.fields, [&](const Type::Field& field) {
                    return numbers_in_range(*field.type, record + field.offset, 1);
                });
            });
        case Type::Kind::list:
            return each([&](const void* list) {
                bool all = true;
                type.walk(list, [&](const void* run, std::size_t length) {
                    all = all && numbers_in_range(type.element(), run, length);
                });
                return all;
            });
        default:
            return true;
    }
}

bool names_a_tile(const TileMap& map, std::uint32_t cell) { return (cell & ~map_cell_flags) <= map.tiles.size(); }

bool is_valid(const TileMap& /*map*/, const MapSheet& sheet) {
    return sheet.size.x > 0 && sheet.size.y > 0 && sheet.margin >= 0 && sheet.spacing >= 0;
}

bool is_valid(const TileMap& map, const MapTile& tile) {
    const MapTileLook& look = unsealed(tile.look);
    return look.sheet <= unsealed(map.sheets).size() &&
           std::ranges::all_of(look.frames, [&](MapFrame frame) { return frame.tile < map.tiles.size(); });
}

bool is_valid(const TileMap& map, const MapObject& object) { return names_a_tile(map, unsealed(object.look).cell); }

bool is_valid(const TileMap& map, const MapPlane& plane) {
    std::uint32_t most = 0;
    for (const std::uint32_t cell : plane.cells) most = std::max(most, cell & ~map_cell_flags);
    return names_a_tile(map, most) && plane.cells.size() == std::uint64_t{MapPlane::area} * plane.chunks.size();
}

bool is_valid(const TileMap& /*map*/, const Body& wall) { return wall.kind == BodyKind::fixed; }

bool is_valid(const TileMap& /*map*/, const RigidBody& solid) { return solid.kind == BodyKind::fixed; }

bool is_valid(const TileMap& /*map*/, const TileGrid& grid) {
    const Vec2i size = grid.size();
    const std::int64_t cells = std::int64_t{size.x} * size.y;
    return size.x >= 0 && size.y >= 0 && cells <= 1 << 26 && (cells == 0 || grid.contains(size - Vec2i{1, 1})) &&
           grid.tile_size() >= 1 && grid.tile_size() * static_cast<float>(std::max(size.x, size.y)) <= 2 * largest_real;
}

bool is_valid(const TileMap& map, const MapLayer& layer);

bool all_valid(const TileMap& map, const auto& parts) {
    return std::ranges::all_of(parts, [&](const auto& part) { return is_valid(map, part); });
}

bool is_valid(const TileMap& map, const MapLayer& layer) {
    // These bound the cells that a frame has to visit.
    const MapLayerLook& look = unsealed(layer.look);
    const bool bounded = layer.layout.cell_size.x > 0 && layer.layout.cell_size.y > 0 && look.parallax_scale >= 0.01f &&
                         look.reach.w <= 1 << 14 && look.reach.h <= 1 << 14;
    return bounded && layer.group < &layer - map.layers.data() && names_a_tile(map, unsealed(layer.image).cell) &&
           all_valid(map, layer.objects) && all_valid(map, unsealed(layer.planes));
}

bool is_valid(const TileMap& map) {
    return numbers_in_range(map_type(), &map, 1) && all_valid(map, unsealed(map.sheets)) && all_valid(map, map.tiles) &&
           all_valid(map, map.layers) && all_valid(map, map.walls) && all_valid(map, map.solids) &&
           is_valid(map, map.grid);
}

bool read_map(ByteView entry, TileMap& map) {
    ByteReader in(entry);
    if (in.get<std::uint8_t>() != schema_follows) return read_version_1_map(entry, map_type(), map);
    const std::optional<Schema> schema = Schema::read(bytes_of(in.get_text()));
    const ByteView flat = in.get_bytes(in.remaining());
    return schema && unflatten(*schema, Bytes(flat.begin(), flat.end()), map_type(), &map, "map");
}

}  // namespace

// It is not squeezed as a save is, since the pak deflates it.
Expected<Bytes> encode_map(const TileMap& map) {
    if (!is_valid(map)) return fail("has something too large, or too far from the origin");
    return flatten(map_type(), &map).transform([](const Bytes& flat) {
        ByteWriter out;
        out.put(schema_follows);
        out.put_text(text_of(Schema::describe(map_type())));
        out.put_bytes(flat);
        return out.take();
    });
}

Expected<TileMap> decode_map(ByteView entry) {
    TileMap map;
    if (!read_map(entry, map) || !is_valid(map)) return fail("a map is malformed");
    // An entry has no solids if they are just its walls.
    if (map.solids.empty()) {
        for (const Body& wall : map.walls) map.solids.push_back(solid_of(wall));
    }
    map.index_objects();
    return map;
}

Expected<void*> create_map(ByteView entry) {
    return decode_map(entry).transform([](TileMap&& map) { return move_to_box(map); });
}

}  // namespace rondo::detail
