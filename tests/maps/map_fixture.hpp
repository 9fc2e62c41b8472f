#pragma once

#include <rondo/draw/canvas.hpp>
#include <rondo/kit/map/map_draw.hpp>

#include "studio.hpp"
#include "support/temp_dir.hpp"

namespace test {

/// A tileset of 2 by 2 pixel tiles in "tiles.png": one with the rows RG and BY, then red, green, blue and white ones.
/// `inside` describes its tiles.
std::string small_tileset(std::string_view inside = "");
/// A tileset of eight red tiles of 16 by 16 pixels.
std::string large_tileset(std::string_view inside = "");
/// A map of `size` cells of `side` pixels. It is orthogonal unless `attributes` say otherwise.
std::string tmx(rondo::Vec2i size, int side, std::string_view inside, std::string_view attributes = "");
/// A tile layer as large as its map.
std::string csv_layer(std::string_view cells, std::string_view attributes = R"(name="ground")");
/// A project with the tileset of `small_tileset` as number 1, layer definition 1 and entity definition 1.
std::string ldtk(std::string_view rest, std::string_view layer_definition = "");
/// A level of 4 by 2 pixels.
std::string ldtk_level(std::string_view name, std::string_view layers, std::string_view more = "");
/// A layer of 2 by 1 cells.
std::string ldtk_layer(std::string_view name, std::string_view type, std::string_view contents);

std::string base64(std::string_view bytes);
/// With "zlib", "gzip" or "zstd"; or with "", unchanged.
std::string packed(std::string_view bytes, std::string_view method);

/// An assets folder that has the pictures of those tilesets.
class MapFixture : public testing::Test {
protected:
    MapFixture();

    /// Writes a file and cooks it alone. Gives its first error, or nothing.
    std::string cook(const std::string& file, std::string_view text);
    /// Cooks "m.tmx", which must be right.
    const rondo::TileMap& map_of(std::string_view text);
    /// Describes a frame of this size in `list`.
    void paint(rondo::Vec2i size, const std::function<void(rondo::Canvas&)>& draw);
    /// The pixels of such a frame.
    Picture shot(rondo::Vec2i size, const std::function<void(rondo::Canvas&)>& draw);
    /// All of a map, in the letters of `drawn`.
    std::vector<std::string> look(const rondo::TileMap& map, const rondo::MapDrawOptions& options = {});

    TempDir folder;
    rondo::Catalog assets;
    rondo::DrawList list;
    std::vector<std::string> notes;
};

}  // namespace test
