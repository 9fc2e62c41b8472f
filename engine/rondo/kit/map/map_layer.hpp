#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <rondo/base/sealed.hpp>
#include <rondo/frame/draw/draw_options.hpp>
#include <rondo/kit/map/map_layout.hpp>
#include <rondo/kit/map/map_properties.hpp>
#include <rondo/physics/rigid/rigid_body.hpp>

namespace rondo {

namespace detail {

/// A cell is 0, or one more than an index into `TileMap::tiles`, with Tiled's four bits above it.
inline constexpr std::uint32_t map_cell_flags = 0xF0000000;
/// On a hexagonal map this turns a tile by 120 degrees, and `tile_transpose` by 60.
inline constexpr std::uint32_t map_cell_hex_turn = 1U << 28;

/// The cells of a layer, in those squares that hold any.
struct MapPlane {
    static constexpr int side = 32;
    static constexpr std::size_t area = std::size_t{side} * side;

    std::vector<Vec2i> chunks;         ///< Their places, in chunks; sorted.
    std::vector<std::uint32_t> cells;  ///< `area` for each of those, row by row.

    [[nodiscard]] static Vec2i chunk_of(Vec2i cell) { return {cell.x >> 5, cell.y >> 5}; }
    [[nodiscard]] static int index_in_chunk(Vec2i cell) { return (cell.y & (side - 1)) * side + (cell.x & (side - 1)); }
    /// A chunk's cells, or null if all are empty; a binary search.
    [[nodiscard]] const std::uint32_t* find(Vec2i chunk) const;
};

/// One step of a tile's animation.
struct MapFrame {
    std::uint32_t tile = 0;    ///< An index into `TileMap::tiles`.
    std::uint32_t end_ms = 0;  ///< From the start of the first.
};

/// How a tile is drawn.
struct MapTileLook {
    Rect place{};  ///< From the bottom-left corner of its cell's box.
    float opacity = 1;
    std::uint32_t sheet = 0;   ///< From 1, into `TileMap::sheets`, if `Painter::tiles` can draw it and all its frames.
    std::uint32_t number = 0;  ///< What that call knows it by.
    std::vector<MapFrame> frames{};
};

/// How a layer is drawn.
struct MapLayerLook {
    BlendMode blend = BlendMode::alpha;
    Vec2 parallax_origin{};    ///< With the view centred here, the layer is where the editor has it.
    float parallax_scale = 1;  ///< LDtk shrinks what is far away.
    bool backdrop = false;
    bool repeat_x = false;
    bool repeat_y = false;
    bool overlapping = false;  ///< Whether its tiles must be drawn in order.
    bool leftwards = false;    ///< That order, on an orthogonal map.
    bool upwards = false;
    Rect reach{};   ///< Around all that a tile covers, from the bottom-left corner of its cell's box.
    Vec2i first{};  ///< The corners of the cells that are not empty.
    Vec2i last{-1, -1};
};

/// A part of a tile that is cropped, repeated or sliced.
struct MapTilePiece {
    Rect source{};  ///< In the pixels of the tile's picture.
    Rect place{};   ///< From the object's centre.
};

/// How an object is drawn.
struct MapObjectLook {
    std::uint32_t cell = 0;  ///< Its tile.
    Rect place{};            ///< Of that tile, from the object's centre, before it is turned.
    Color color{};           ///< Of the text, or the tint of the tile.
    float text_size = 16;
    TextAlign align = TextAlign::left;
    TextAnchor anchor = TextAnchor::top;
    bool wrap = false;
    std::vector<MapTilePiece> pieces{};  ///< What is drawn in the place of the whole tile, if there are any.
};

}  // namespace detail

/// A kind of tile that a map uses, or a value of an LDtk IntGrid.
struct MapTile {
    std::uint32_t id = 0;             ///< Its number in its tileset, from 0; or the IntGrid value.
    std::string tileset{};            ///< That tileset's name.
    std::string type{};               ///< Tiled's class; LDtk's first enum tag, or the name of the IntGrid value.
    std::vector<std::string> tags{};  ///< LDtk's enum tags.
    MapProperties properties{};       ///< In LDtk its custom data: a JSON object's fields, or else the text as `data`.
    AssetId sprite{};                 ///< Its picture, if it has one.
    Rect source{};                    ///< Its part of that picture.

    detail::Sealed<MapTile, detail::MapTileLook> look{};
};

/// What was drawn in the editor to make an object.
enum class MapShape : std::uint8_t { box, ellipse, capsule, point, polygon, polyline, tile, text };

/// A Tiled object, with all that it has from its template and its tile; or an LDtk entity. Positions are in the map's
/// pixels, whatever its orientation and the layer's offset.
struct MapObject {
    std::uint64_t id = 0;             ///< Not 0, and the same after the map is edited.
    std::string name{};               ///< LDtk has none.
    std::string type{};               ///< Tiled's class, or the entity's identifier.
    std::vector<std::string> tags{};  ///< An LDtk entity's.
    MapShape shape = MapShape::box;   ///< A box on an isometric or oblique map becomes a polygon.
    Vec2 pos{};                       ///< Its centre.
    Vec2 size{};                      ///< Before it is turned; of a polygon or a polyline, that of the box around it.
    float angle = 0;                  ///< Radians clockwise about its centre; 0 where `points` have it already.
    Vec2 pivot{};                     ///< The point that the editor gives as its position.
    std::vector<Vec2> points{};       ///< Of a polygon or a polyline.
    std::string text{};               ///< Of a text.
    bool visible = true;              ///< Whether the editor shows it.
    bool scenery = false;             ///< Whether it has no type or is a wall, so that `draw_map` draws it.
    MapProperties properties{};       ///< Its properties or fields.

    detail::Sealed<MapObject, detail::MapObjectLook> look{};

    /// The upright box around it.
    [[nodiscard]] Rect bounds() const;
    /// A body in its place: a circle, a capsule, or else the box around it.
    [[nodiscard]] Body body(BodyKind kind = BodyKind::dynamic) const;
    /// A rigid body in its place, with its true shape and its angle.
    [[nodiscard]] RigidBody rigid_body(BodyKind kind = BodyKind::dynamic) const;
};

/// What a layer holds. `values` is an LDtk IntGrid, which may have tiles too.
enum class MapLayerKind : std::uint8_t { tiles, values, objects, image, group };

/// One layer. What its groups do to it is already in its fields.
struct MapLayer {
    std::string name{};                       ///< As in the editor.
    std::string type{};                       ///< Tiled's class.
    MapLayerKind kind = MapLayerKind::tiles;  ///< What it holds.
    int group = -1;                           ///< The index of the group that it is in, if any.
    bool visible = true;                      ///< Whether the editor shows it.
    Color tint{};                             ///< With its opacity.
    Vec2 parallax{1, 1};                      ///< How fast it scrolls: 0 stays with the camera, 1 with the world.
    MapLayout layout{};                       ///< Where its cells are; its offset is in the origin.
    std::vector<MapObject> objects{};         ///< From back to front.
    MapProperties properties{};               ///< Its custom properties.

    detail::Sealed<MapLayer, detail::MapLayerLook> look{};
    detail::Sealed<MapLayer, detail::MapObjectLook> image{};           ///< An image layer's picture, as a placed tile.
    detail::Sealed<MapLayer, std::vector<detail::MapPlane>> planes{};  ///< Back to front; the values are last.
};

}  // namespace rondo
