#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include <rondo/kit/map/tile_map.hpp>

#include "cook/importer.hpp"
#include "maps/collision/collision_shape.hpp"
#include "maps/node.hpp"

namespace rondo::cook::maps {

/// The longest side of a cell or a tile, in pixels.
inline constexpr int max_tile_side = 4096;
/// No cell is further than this from the origin, in cells.
inline constexpr int max_cell = 1 << 20;
/// The most cells in a layer that is not infinite, or in one chunk.
inline constexpr std::int64_t max_layer_cells = 1 << 24;

/// How much of something a file may use up.
struct Budget {
    const Source& file;
    const char* what;
    std::int64_t most;
    std::int64_t used = 0;

    /// Refuses the file if that is too much.
    void spend(std::uint64_t amount);
};

/// A picture that is on its way to the atlas.
struct Sprite {
    std::string name;
    Vec2i size{};
};

/// What all the maps of one source share.
class ImportContext {
public:
    explicit ImportContext(Import& job) : import(job) {}

    Import& import;
    std::string file_name = import.source().file_name();  ///< What the game's messages call the source.
    Budget cells_read{import.source(), "cells", 1 << 27};
    Budget detail_bytes{import.source(), "bytes of objects, tiles and properties", 1 << 27};
    Budget collision_work{import.source(), "cells and edges of collision shapes", 1 << 27};
    Budget cooked_bytes{import.source(), "bytes when cooked", 1 << 28};

    /// The picture that a file refers to, with one colour made clear. It is read once.
    const Sprite& picture(const Source& from, std::string_view reference, std::optional<Color> key = {});
    /// A picture that lies within a file.
    const Sprite& picture(const Source& from, ByteView contents, std::optional<Color> key);
    /// The name in code of the file that `from` refers to. One that is not found keeps the name that it would have.
    [[nodiscard]] const std::string& asset_name(const Source& from, std::string_view reference);
    /// Tells the user something about a file.
    void note(const Source& file, std::string_view words) { import.note(format_text("{}: {}", file.path, words)); }
    /// Likewise, that it uses tiles that lie outside their picture.
    void note_lost_tiles(const Source& file, std::string_view tileset) {
        note(file, format_text("uses tiles that tileset \"{}\" no longer has; they are left blank", tileset));
    }

private:
    const Sprite& add(std::string name, const Source& file, ByteView contents, std::optional<Color> key);

    std::map<std::string, Sprite> sprites_;
    std::map<std::string, Source> resolved_;
    std::map<std::string, std::string> asset_names_;
    Budget pixels_{import.source(), "pixels of pictures", 1 << 27};
};

/// What a tile does to the physics.
struct TileCollision {
    std::optional<TileShape> mark{};       ///< What its type or its properties say.
    std::vector<CollisionShape> shapes{};  ///< With its picture as the square from {0, 0} to {1, 1}.
};

/// One map, as it is put together.
class MapBuilder {
public:
    /// `part` tells it from the source's other maps in messages.
    MapBuilder(ImportContext& shared, std::string map_name, std::string_view part = {});

    ImportContext& context;
    const std::string name;
    TileMap map;
    std::vector<TileCollision> tile_collisions;         ///< For each of `map.tiles`.
    std::vector<std::optional<TileShape>> layer_marks;  ///< For each of `map.layers`.
    std::vector<CollisionShape> wall_objects;           ///< In the map's pixels.

    /// Adds a tile, and gives the cell that names it.
    std::uint32_t add_tile(MapTile tile, TileCollision solid = {});
    /// Has a tile drawn with the others of its picture, if it lies on that picture's grid.
    void put_on_sheet(MapTile& tile, const Sprite& picture, const detail::MapSheet& sheet);
    /// Gives an image layer its picture.
    void set_image(MapLayer& layer, const Sprite& picture, Rect source, Rect place);
    /// A cell of the layer that is being read, to set.
    std::uint32_t& cell(std::size_t plane, Vec2i at);
    /// Adds that layer. Those of its tiles that say nothing themselves collide as `mark` says.
    void add_layer(MapLayer layer, std::optional<TileShape> mark);
    /// Adds an object to a layer, and to the walls if it is one. `mark` is its own.
    void add_object(MapLayer& layer, MapObject object, std::optional<TileShape> mark,
                    std::optional<TileShape> layer_mark);

    /// A record of properties as a map stores them.
    [[nodiscard]] MapProperties stored(const Document& properties, std::string_view owner);
    /// What a thing's `collision` property says, or else what its name or type does.
    [[nodiscard]] std::optional<TileShape> mark_of(const Document& properties, std::string_view word);

    /// Makes the colliders unless `collides` is false, and adds the map to the pak.
    void finish(bool collides);
    /// How many cells of the grid are not empty, after that.
    [[nodiscard]] std::int64_t solid_cells() const;

private:
    using Chunks = std::map<Vec2i, std::vector<std::uint32_t>>;

    std::vector<Chunks> planes_;
    Budget cells_kept_{context.import.source(), "cells in chunks that are not empty", 1 << 25};
};

/// The shape that a name such as "one_way" or "Walls" stands for.
[[nodiscard]] std::optional<TileShape> shape_named(std::string_view word);
/// A colour as a data file gives it.
[[nodiscard]] Document color_value(Color color);
/// What a `MapLink` is read from.
[[nodiscard]] Document link_value(std::string_view map, std::uint64_t id);

}  // namespace rondo::cook::maps
