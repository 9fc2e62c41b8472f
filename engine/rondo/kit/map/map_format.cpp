#include <algorithm>
#include <cstring>

#include <rondo/kit/map/tile_map.hpp>

namespace rondo {
namespace {

using namespace detail;

// One list of fields serves for reading and for writing. Reading checks each number, so that no use of a map need.
class MapArchive {
public:
    MapArchive() = default;
    explicit MapArchive(ByteView bytes) : in_(bytes), reading_(true) {}

    [[nodiscard]] bool complete() const { return sound_ && in_.ok() && in_.remaining() == 0; }
    [[nodiscard]] Bytes take() { return out_.take(); }

    void pass(TileMap& map) {
        all(map.source, map.bounds, map.exported, map.background, map.properties, map.sheets, map.tiles);
        tile_count_ = map.tiles.size();
        for (const MapTile& tile : map.tiles) {
            require(tile.look.sheet <= map.sheets.size());
            for (const MapFrame& frame : tile.look.frames) require(frame.tile < tile_count_);
        }
        all(map.layers, map.grid, map.walls);
        for (std::size_t i = 0; i < map.layers.size(); ++i) require(map.layers[i].group < static_cast<int>(i));
    }

private:
    static constexpr int far = 1 << 22;

    void pass(MapProperties& properties) { all(properties.encoded, properties.owner); }
    void pass(MapFrame& frame) { all(frame.tile, frame.end_ms); }
    void pass(MapSheet& sheet) {
        all(sheet.sprite, sheet.size, sheet.margin, sheet.spacing);
        require(sheet.size.x > 0 && sheet.size.y > 0 && sheet.margin >= 0 && sheet.spacing >= 0);
    }
    void pass(MapTile& tile) {
        all(tile.id, tile.tileset, tile.type, tile.tags, tile.properties, tile.sprite, tile.source);
        all(tile.look.place, tile.look.opacity, tile.look.sheet, tile.look.number, tile.look.frames);
    }
    void pass(MapLayout& layout) {
        choice(layout.orientation, MapOrientation::oblique);
        all(layout.cell_size, layout.origin, layout.stagger_x, layout.stagger_even, layout.hex_side, layout.skew);
        require(layout.cell_size.x > 0 && layout.cell_size.y > 0);
    }
    void pass(MapLayerLook& look) {
        choice(look.blend, BlendMode::multiply);
        all(look.parallax_origin, look.parallax_scale, look.backdrop, look.repeat_x, look.repeat_y);
        all(look.overlapping, look.leftwards, look.upwards, look.reach, look.first, look.last);
        // These bound the cells that a frame has to visit.
        require(look.parallax_scale >= 0.01f && look.reach.w <= 1 << 14 && look.reach.h <= 1 << 14);
    }
    void pass(MapObjectLook& look) {
        all(look.cell, look.place, look.color, look.text_size, look.wrap);
        choice(look.align, TextAlign::right);
        choice(look.anchor, TextAnchor::bottom);
        require((look.cell & ~map_cell_flags) <= tile_count_);
    }
    void pass(MapObject& object) {
        choice(object.shape, MapShape::text);
        all(object.id, object.name, object.type, object.pos, object.size, object.angle, object.pivot, object.points);
        all(object.tags, object.text, object.visible, object.scenery, object.properties, object.look);
    }
    void pass(MapPlane& plane) {
        all(plane.chunks, plane.cells);
        std::uint32_t most = 0;
        for (const std::uint32_t cell : plane.cells) most = std::max(most, cell & ~map_cell_flags);
        require(most <= tile_count_ && plane.cells.size() == plane.chunks.size() * MapPlane::area);
    }
    void pass(MapLayer& layer) {
        choice(layer.kind, MapLayerKind::group);
        all(layer.name, layer.type, layer.group, layer.visible, layer.tint, layer.parallax, layer.layout);
        all(layer.objects, layer.properties, layer.look, layer.image, layer.planes);
    }
    void pass(Body& wall) {
        all(wall.pos, wall.size, wall.radius, wall.one_way);
        if (reading_) wall.kind = BodyKind::fixed;
    }
    void pass(TileGrid& grid) {
        Vec2i size = grid.size();
        Rect first = grid.bounds({0, 0});
        Bytes cells(static_cast<std::size_t>(size.x) * size.y);
        for (std::uint32_t i = 0; i < cells.size(); ++i) cells[i] = static_cast<std::byte>(grid.at(grid.cell_of(i)));
        all(size, first, cells);
        require(size.x >= 0 && size.y >= 0 && cells.size() == std::uint64_t(size.x) * size.y &&
                cells.size() <= 1 << 26);
        require(first.w >= 1 && first.w * static_cast<float>(std::max(size.x, size.y)) <= 2 * farthest);
        if (!reading_ || !sound_) return;
        grid = TileGrid(size, first.w, first.min());
        for (std::uint32_t i = 0; i < cells.size(); ++i) {
            require(static_cast<TileShape>(cells[i]) <= TileShape::gentle_down_low);
            if (cells[i] != std::byte{}) grid.set(grid.cell_of(i), static_cast<TileShape>(cells[i]));
        }
    }

    void pass(Vec2& v) { all(v.x, v.y); }
    void pass(Vec2i& v) { all(v.x, v.y); }
    void pass(Rect& r) { all(r.x, r.y, r.w, r.h); }
    void pass(Color& color) { raw(&color, sizeof color); }
    void pass(AssetId& id) { raw(&id, sizeof id); }
    void pass(std::uint32_t& number) { raw(&number, sizeof number); }
    void pass(std::uint64_t& number) { raw(&number, sizeof number); }
    void pass(bool& flag) { choice(flag, true); }
    void pass(int& number) {
        raw(&number, sizeof number);
        require(number >= -far && number <= far);
    }
    void pass(float& number) {
        raw(&number, sizeof number);
        require(std::abs(number) <= farthest);
    }
    void pass(std::string& text) { block(text); }
    void pass(Bytes& bytes) { block(bytes); }
    void pass(std::vector<std::uint32_t>& cells) { block(cells); }
    template <class T>
    void pass(std::vector<T>& items) {
        // Grown one by one, so that a false count runs out of input before it runs out of memory.
        const std::uint64_t size = count(items.size());
        for (std::size_t i = 0; i < size && (!reading_ || in_.ok()); ++i)
            pass(reading_ ? items.emplace_back() : items[i]);
    }

    void all(auto&... fields) { (pass(fields), ...); }
    void block(auto& items) {
        const std::uint64_t size = count(items.size());
        if (reading_) {
            require(size <= in_.remaining() / sizeof items[0]);
            items.resize(sound_ ? static_cast<std::size_t>(size) : 0);
        }
        raw(items.data(), items.size() * sizeof items[0]);
    }
    template <class T>
    void choice(T& value, T last) {
        auto number = static_cast<std::uint8_t>(value);
        raw(&number, 1);
        require(number <= static_cast<std::uint8_t>(last));
        if (reading_) value = static_cast<T>(number);
    }
    std::uint64_t count(std::size_t size) {
        if (reading_) return in_.get_varint();
        out_.put_varint(size);
        return size;
    }
    void raw(void* value, std::size_t size) {
        if (!reading_) return out_.put_bytes({static_cast<const std::byte*>(value), size});
        if (const ByteView bytes = in_.get_bytes(size); !bytes.empty()) std::memcpy(value, bytes.data(), size);
    }
    void require(bool fact) { sound_ = sound_ && fact; }

    static constexpr float farthest = 0x1p27f;

    ByteReader in_{{}};
    ByteWriter out_;
    bool reading_ = false;
    bool sound_ = true;
    std::size_t tile_count_ = 0;
};

}  // namespace

Expected<TileMap> TileMap::from_pak(ByteView bytes) {
    TileMap map;
    MapArchive archive(bytes);
    archive.pass(map);
    if (!archive.complete()) return fail("a map is malformed");
    map.index_objects();
    return map;
}

Expected<Bytes> TileMap::to_pak() const {
    MapArchive archive;
    archive.pass(const_cast<TileMap&>(*this));  // writing changes nothing
    if (!archive.complete()) return fail("has something too large, or too far from the origin");
    return archive.take();
}

}  // namespace rondo
