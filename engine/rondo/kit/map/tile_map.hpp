#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <rondo/assets/data/data.hpp>
#include <rondo/kit/map/map_layer.hpp>
#include <rondo/physics/collision/tile_grid.hpp>

namespace rondo {

/// Some of a map's objects, borrowed, to loop over.
class MapObjects {
public:
    /// Steps through them.
    struct Iterator {
        const MapObject* const* at;

        const MapObject& operator*() const { return **at; }
        void operator++() { ++at; }
        friend bool operator==(Iterator, Iterator) = default;
    };

    explicit MapObjects(std::span<const MapObject* const> objects) : first_(objects.data()), count_(objects.size()) {}

    [[nodiscard]] Iterator begin() const { return {first_}; }                              ///< The first.
    [[nodiscard]] Iterator end() const { return {first_ + count_}; }                       ///< Past the last.
    [[nodiscard]] std::size_t size() const { return count_; }                              ///< How many.
    [[nodiscard]] bool empty() const { return count_ == 0; }                               ///< Whether none.
    [[nodiscard]] const MapObject& operator[](std::size_t i) const { return *first_[i]; }  ///< One of them.

private:
    const MapObject* const* first_;
    std::size_t count_;
};

class TileMap;

namespace detail {
/// A picture that `Painter::tiles` draws from.
struct MapSheet {
    AssetId sprite{};
    Vec2i size{};
    int margin = 0;
    int spacing = 0;

    friend bool operator==(const MapSheet&, const MapSheet&) = default;
};

Expected<TileMap> decode_map(ByteView entry);
}  // namespace detail

/// A Tiled map or an LDtk level: `t.data<TileMap>("cave")`. It belongs to the catalogue, so a scene keeps its name and
/// asks again in each hook, which costs a look-up.
class TileMap {
public:
    std::string source;  ///< Its file, for messages.
    Rect bounds{};       ///< Around its cells, in pixels.
    Rect exported{};     ///< What the editor's own picture of it shows: Tiled adds room for the layers' offsets.
    Color background = colors::clear;  ///< The editor's colour behind it.
    MapProperties properties;          ///< The map's properties, or the level's fields.
    std::vector<MapLayer> layers;      ///< From back to front, each group before what it holds.
    std::vector<MapTile> tiles;        ///< Those that it uses.
    TileGrid grid;                     ///< All that is solid and fills a cell as a `TileShape` does.
    std::vector<RigidBody> solids;     ///< All else that is solid, as fixed bodies with their true shapes.
    std::vector<Body> walls;           ///< The same as `solids`, with slants and curves built of small upright boxes.

    detail::Sealed<TileMap, std::vector<detail::MapSheet>> sheets;

    TileMap() = default;
    TileMap(TileMap&&) = default;
    TileMap& operator=(TileMap&&) = default;

    /// The objects of one type, layer by layer from the back.
    [[nodiscard]] MapObjects objects(std::string_view type) const;
    /// All the objects, in the order of their ids.
    [[nodiscard]] MapObjects objects() const { return MapObjects(by_id_); }
    /// The first object with this name, or else with this type; or null.
    [[nodiscard]] const MapObject* find_object(std::string_view name) const;
    /// The object with this id, or null; a binary search.
    [[nodiscard]] const MapObject* find_object(std::uint64_t id) const;
    /// As `find_object`, but if there is none the program ends with a message.
    [[nodiscard]] const MapObject& object(std::string_view name) const;
    /// As `find_object`, but if there is none the program ends with a message.
    [[nodiscard]] const MapObject& object(std::uint64_t id) const;

    /// The first layer with this name, or null.
    [[nodiscard]] const MapLayer* find_layer(std::string_view name) const;
    /// Likewise, but if there is none the program ends with a message.
    [[nodiscard]] const MapLayer& layer(std::string_view name) const;

    /// The top tile in a cell of a layer, or an IntGrid's value there; null if there is none.
    [[nodiscard]] const MapTile* tile(const MapLayer& layer, Vec2i cell) const;
    /// The tile that an object shows, or null.
    [[nodiscard]] const MapTile* tile(const MapObject& object) const;
    /// As `tile`, under a point.
    [[nodiscard]] const MapTile* tile_at(std::string_view layer, Vec2 point) const;
    /// A new grid over `bounds`, with a shape for each type of tile that is listed: `{{"water", TileShape::solid}}`.
    /// The layer must be orthogonal, with square cells.
    [[nodiscard]] TileGrid make_grid(std::string_view layer,
                                     std::initializer_list<std::pair<std::string_view, TileShape>> types) const;

private:
    friend Expected<TileMap> detail::decode_map(ByteView entry);

    void index_objects();

    std::vector<const MapObject*> by_id_;
    std::vector<const MapObject*> by_type_;
};

namespace detail {
/// The tile that a stored cell names, or null.
[[nodiscard]] inline const MapTile* tile_in(const TileMap& map, std::uint32_t cell) {
    const std::uint32_t number = cell & ~map_cell_flags;
    return number == 0 ? nullptr : &map.tiles[number - 1];
}

/// The corners of the cells of a layer that reach into the map's bounds, or hold a tile.
[[nodiscard]] std::pair<Vec2i, Vec2i> cells_of(const TileMap& map, const MapLayer& layer);

/// How the catalogue makes a map.
[[nodiscard]] Expected<void*> create_map(ByteView entry);
template <>
inline constexpr DataReader data_reader<TileMap>{map_kind, create_map, destroy_boxed<TileMap>};
}  // namespace detail

/// The levels of an LDtk project, or of one of its worlds: `t.data<MapWorld>("castle")`.
struct MapWorld {
    /// One level.
    struct Place {
        std::string map;  ///< The name of its `TileMap`.
        Rect area;        ///< In the world's pixels. The map's own positions start from this corner.
        int depth = 0;    ///< Its floor, where levels are stacked.
    };

    std::vector<Place> levels;  ///< In the editor's order.

    /// The level that holds a point of the world, or null.
    [[nodiscard]] const Place* level_at(Vec2 point, int depth = 0) const;
    /// The level with this map, or null.
    [[nodiscard]] const Place* find(AssetId map) const;
};

}  // namespace rondo
