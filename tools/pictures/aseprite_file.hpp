#pragma once

#include <array>
#include <map>
#include <vector>

#include <rondo/assets/art/sheet.hpp>

#include "pictures/aseprite_blend.hpp"
#include "pictures/picture.hpp"

// Aseprite's own files, after docs/ase-file-specs.md in its sources.
namespace rondo::cook::aseprite {

using Palette = std::array<Color, 256>;

/// Rows of pixels or of tiles, as the file has them, borrowed.
struct Image {
    Vec2i size{};
    ByteView bytes{};
    bool deflated = true;
};

/// The bits of a tile map's cell.
struct TileMasks {
    std::uint32_t number = 0;
    std::uint32_t flip_x = 0;
    std::uint32_t flip_y = 0;
    std::uint32_t transpose = 0;
};

struct Tileset {
    Vec2i tile_size{};
    Image tiles{};  ///< One under another; empty if they are in another file.
    bool first_is_empty = true;
};

struct Layer {
    enum class Kind : std::uint16_t { pixels, group, tiles };

    std::string name{};
    Kind kind = Kind::pixels;
    int parent = -1;
    int depth = 0;
    bool shown = true;  ///< It and its groups are visible, and it is no reference layer.
    bool background = false;
    Mode mode = Mode::normal;
    int opacity = 255;
    std::uint32_t tileset = 0;
};

/// What one layer has in one frame. A linked cel has the image of the one that it links to.
struct Cel {
    Vec2i corner{};
    int opacity = 255;
    int z = 0;
    Image image{};
    TileMasks masks{};
};

struct Frame {
    std::map<int, Cel> cels{};  ///< By layer.
    std::size_t palette = 0;
};

/// A file's parts, checked against one another. Pixels are not yet inflated.
struct File {
    detail::Sheet sheet{};
    int bytes_per_pixel = 4;
    std::uint8_t clear_index = 0;
    bool groups_blend = false;  ///< Each group is flattened by itself, then laid on with its own mode and opacity.
    std::vector<Layer> layers{};
    std::vector<Frame> frames{};
    std::vector<Palette> palettes{};
    std::map<std::uint32_t, Tileset> tilesets{};
};

/// Whether it begins as an Aseprite file does.
[[nodiscard]] bool has_signature(ByteView bytes);

/// Borrows `bytes`. The error leaves the file's name to the caller.
[[nodiscard]] Expected<File> parse(ByteView bytes);

/// The first `count` frames, each with its visible layers laid on one another as Aseprite exports them.
[[nodiscard]] Expected<std::vector<Bitmap>> flatten(const File& file, std::size_t count);

}  // namespace rondo::cook::aseprite
