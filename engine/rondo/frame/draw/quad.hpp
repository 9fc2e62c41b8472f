#pragma once

#include <array>
#include <cstdint>

#include <rondo/base/math/color.hpp>
#include <rondo/base/math/rect.hpp>
#include <rondo/frame/draw/affine.hpp>

// What the GPU reads, byte for byte; render/shaders/vertex.glsl is the other half. Every drawing is made of quads, so
// that one pipeline draws them all, in any order. What does not fit in a quad is in a row of a table.
namespace rondo::detail {

/// What a quad draws, and so what its `row` is.
enum class QuadKind : std::uint8_t {
    sprite,       ///< A `Cut` in the art's table.
    glyph,        ///< A `Cut` in the art's table, of a glyph page. `angle` is how many texels it is fattened by.
    cut,          ///< A `Cut` in the frame's table.
    shape,        ///< A `ShapeRow`. `scale` is half the size.
    triangle,     ///< The first of three `CornerRow`s. `pos` and `scale` bound its texels, and `angle` is their page.
    tiles,        ///< A `Cut` that measures a chunk in cells, then a `TilesetRow`, then a `ChunkRow`.
    font_glyph,   ///< As `glyph`, but its `Cut` is in the frame's table, where the renderer fills it in.
    color_glyph,  ///< Likewise, of a picture on a glyph page. The cut's `sprite` multiplies the scale of both.
};

/// One instance.
struct Quad {
    Vec2 pos;
    Vec2 scale;
    float angle;
    std::uint32_t color;  ///< A `Color`. Stores of single bytes would make the compiler reload all else in a loop.
    std::uint64_t bits;   ///< From the lowest: row (21), kind (3), three flags, space (21), order (16).

    static constexpr std::uint32_t max_rows = 1U << 21;
    static constexpr std::uint64_t additive = 1U << 24;
    static constexpr std::uint64_t nearest = 1U << 25;
    static constexpr std::uint64_t y_sort = 1U << 26;
    static constexpr int kind_shift = 21;
    static constexpr int space_shift = 27;
    static constexpr int order_shift = 48;
    static constexpr std::uint64_t space_mask = std::uint64_t{max_rows - 1} << space_shift;
    static constexpr std::uint64_t order_mask = std::uint64_t{0xFFFF} << order_shift;
    /// An order is a layer plus `layer_zero`, plus `hud` if it is part of one.
    static constexpr int layer_zero = 0x4000;
    static constexpr int hud = 0x8000;

    [[nodiscard]] static constexpr std::uint64_t bits_of(QuadKind kind, std::uint32_t row) {
        return (static_cast<std::uint64_t>(kind) << kind_shift) | row;
    }
    [[nodiscard]] constexpr std::uint32_t row() const { return bits & (max_rows - 1); }
    [[nodiscard]] constexpr QuadKind kind() const { return static_cast<QuadKind>((bits >> kind_shift) & 7); }
    [[nodiscard]] constexpr std::uint32_t space() const { return (bits >> space_shift) & (max_rows - 1); }
    [[nodiscard]] constexpr std::uint16_t order() const { return static_cast<std::uint16_t>(bits >> order_shift); }
    [[nodiscard]] constexpr int layer() const { return (order() & (hud - 1)) - layer_zero; }
};
static_assert(sizeof(Quad) == 32);

/// A row of a table: any of the structs below, by `std::bit_cast`.
using Row = std::array<float, 8>;

/// A rectangle of a texture.
struct Cut {
    static constexpr float plain = -1;       ///< The page that is white all over.
    static constexpr float checkered = -2;   ///< The page that shows that a sprite is missing.
    static constexpr float nearest = 0.25f;  ///< Added to a page, it has the cut sampled nearest in any drawing.

    Rect texels{};
    Vec2 origin{0.5f, 0.5f};  ///< As a fraction of its size.
    float page = 0;
    float sprite = 0;  ///< The sprite that it was cut from, for tests to name; -1 if none.

    /// The rectangle `source` within it. What sticks out is left off, and the rest stays where it would have been.
    [[nodiscard]] constexpr Cut part(Rect source) const {
        const Rect asked = source.moved(texels.min());
        const Rect kept = page < 0 ? asked : asked.cropped(texels);
        if (kept.empty()) return {{}, {}, page, sprite};
        return {kept, kept == asked ? origin : (asked.at(origin) - kept.min()) / kept.size(), page, sprite};
    }
};

/// The coordinates that a quad is given in. Being a row, a new camera or transform costs no draw call.
struct SpaceRow {
    static constexpr float to_grid = 1;      ///< Each sprite's corner is put on a whole unit.
    static constexpr float to_position = 2;  ///< It is put a whole number of units from the sprite's position.

    Affine to_pixels{};
    float snap = 0;    ///< 0, or one of those two.
    float sort_y = 0;  ///< The y by which all of its quads are sorted; NaN if each goes by its own.
};

/// A box with round corners: a rectangle, a circle or a line.
struct ShapeRow {
    Vec2 along{1, 0};  ///< Its x axis. A GPU's sine is too coarse for a long line.
    float corner = 0;
    float outline = 0;
    std::array<float, 4> unused{};
};

/// Tile layers are culled and cached in squares of this many cells.
inline constexpr int chunk_side = 32;
inline constexpr std::size_t chunk_cells = std::size_t{chunk_side} * chunk_side;

/// Where a picture's tiles are, in texels.
struct TilesetRow {
    Rect first{};
    Vec2 step{};
    float columns = 0;
    float count = 0;  ///< -1 if there is no tileset, and each cell is a colour.
};

/// Where a chunk is in the cell texture. The renderer fills it in.
struct ChunkRow {
    Vec2 slot{};
    std::array<float, 6> unused{};
};

/// A colour as the GPU blends it: from 0 to 1, and multiplied by its alpha.
[[nodiscard]] constexpr std::array<float, 4> premultiplied(Color color) {
    const float alpha = static_cast<float>(color.a) / 255;
    const auto channel = [alpha](float value) { return value / 255 * alpha; };
    return {channel(color.r), channel(color.g), channel(color.b), alpha};
}

/// A corner of a triangle.
struct CornerRow {
    Vec2 pos{};
    Vec2 texel{};
    std::array<float, 4> color{};  ///< Premultiplied, from 0 to 1.
};

}  // namespace rondo::detail
