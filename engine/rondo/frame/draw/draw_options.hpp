#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include <rondo/base/math/color.hpp>
#include <rondo/base/math/rect.hpp>
#include <rondo/frame/asset_id.hpp>

// The options of the drawing calls. C++ wants designated initialisers in the order in which they are declared here.
namespace rondo {

/// How a picture is read between its pixels.
enum class Sampling : std::uint8_t {
    linear,   ///< Smoothly.
    nearest,  ///< In hard squares, for pixel art.
};

/// How a drawing is laid on what is beneath it.
enum class BlendMode : std::uint8_t {
    alpha,     ///< Covers it.
    additive,  ///< Brightens it. Shares a draw call with `alpha`.
    multiply,  ///< Darkens it. Each change to or from this costs a draw call.
};

/// Layers run from `-max_layer` at the back to `max_layer` at the front; one beyond is held to that range.
inline constexpr int max_layer = 16'000;

namespace detail {
/// A scale, given as one number or as one for each axis.
struct Stretch : Vec2 {
    constexpr Stretch(float both = 1) : Vec2{both, both} {}
    constexpr Stretch(float across, float down) : Vec2{across, down} {}
    constexpr Stretch(Vec2 each) : Vec2{each} {}
};

/// Four margins, given as one number or as left, top, right and bottom.
struct Margins {
    float left, top, right, bottom;

    constexpr Margins(float all = 0) : Margins(all, all, all, all) {}
    constexpr Margins(float l, float t, float r, float b) : left(l), top(t), right(r), bottom(b) {}
};
}  // namespace detail

/// How `sprite` draws.
struct SpriteOptions {
    float angle = 0;                     ///< Radians clockwise about the origin.
    detail::Stretch scale{};             ///< A number, or `{x, y}`.
    Color tint{};                        ///< Multiplies each pixel, alpha included.
    std::optional<int> layer{};          ///< In place of the current layer.
    BlendMode blend = BlendMode::alpha;  ///< How it is laid on.
    bool y_sort = false;                 ///< Within its layer, goes in front of sprites whose position is higher up.
    bool flip_x = false;                 ///< Mirrors left and right, about the origin.
    bool flip_y = false;                 ///< Mirrors top and bottom, about the origin.
    Vec2 origin{0.5f, 0.5f};             ///< The point that lands on the position: {0, 0} is the top-left corner.
    std::optional<Rect> source{};        ///< The part to draw, in the picture's pixels.
    std::optional<Vec2> size{};          ///< Its size before `scale`, in place of a unit for each pixel.
    std::optional<Sampling> sampling{};  ///< In place of the current sampling.
};

/// How `nine_slice` draws.
struct NineSliceOptions {
    detail::Margins border{};            ///< The picture's pixels that do not stretch: a number, or four.
    float scale = 1;                     ///< Units for each pixel of the border.
    Color tint{};                        ///< Multiplies each pixel, alpha included.
    std::optional<int> layer{};          ///< In place of the current layer.
    std::optional<Rect> source{};        ///< The part to draw, in the picture's pixels.
    std::optional<Sampling> sampling{};  ///< In place of the current sampling.
};

/// How `rect` draws.
struct RectOptions {
    Color color{};                       ///< Of the fill, or of the outline.
    float outline = 0;                   ///< If positive, draws only a band this thick inside the edge.
    float corner = 0;                    ///< The radius of the corners.
    float angle = 0;                     ///< Radians clockwise about the middle.
    std::optional<int> layer{};          ///< In place of the current layer.
    BlendMode blend = BlendMode::alpha;  ///< How it is laid on.
};

/// How `circle` and `polygon` draw.
struct ShapeOptions {
    Color color{};                       ///< Of the fill, or of the outline.
    float outline = 0;                   ///< If positive, draws only a band this thick inside the edge.
    std::optional<int> layer{};          ///< In place of the current layer.
    BlendMode blend = BlendMode::alpha;  ///< How it is laid on.
};

/// How `line` draws.
struct LineOptions {
    Color color{};                       ///< Of the line.
    float width = 1;                     ///< Across the line.
    std::optional<int> layer{};          ///< In place of the current layer.
    BlendMode blend = BlendMode::alpha;  ///< How it is laid on.
    bool round = true;                   ///< Whether the ends are half discs, or are cut square at the two points.
};

/// A corner of a mesh's triangle.
struct MeshVertex {
    Vec2 pos{};     ///< Where it is drawn.
    Vec2 uv{};      ///< Its point in the sprite, from {0, 0} at the top left to {1, 1}.
    Color color{};  ///< Multiplies the sprite, and is blended across the triangle.
};

/// How `mesh` draws.
struct MeshOptions {
    HashedName sprite{};                 ///< Its texture. Without one it has its vertices' colours alone.
    Color tint{};                        ///< Multiplies each pixel, alpha included.
    std::optional<int> layer{};          ///< In place of the current layer.
    BlendMode blend = BlendMode::alpha;  ///< How it is laid on.
    std::optional<Sampling> sampling{};  ///< In place of the current sampling.
};

/// Which part of each line lies at a text's x. With `start` and `end`, x is the left of a column that is as wide as
/// `wrap`, or as the text. A line then lies at the side where its reading starts, or ends: for Arabic, `start` is
/// right.
enum class TextAlign : std::uint8_t { left, center, right, start, end };

/// Which part of a text lies at its y. `baseline` is that of the first line.
enum class TextAnchor : std::uint8_t { top, middle, baseline, bottom };

/// How `text` draws, and how `measure` measures.
struct TextOptions {
    std::optional<float> size{};          ///< The height of an em; unless given, 16, or a bitmap font's own.
    Color color{};                        ///< Of the letters. Its alpha fades them and their rim as one.
    TextAlign align = TextAlign::left;    ///< Across.
    TextAnchor anchor = TextAnchor::top;  ///< Up and down.
    std::optional<int> layer{};           ///< In place of the current layer.
    float wrap = 0;                       ///< If positive, lines are broken so as to be no wider than this.
    float line_spacing = 1;               ///< Multiplies the font's own distance between lines.
    float outline = 0;                    ///< The thickness of a rim around the letters; at most `size / 8`.
    Color outline_color = colors::black;  ///< Of that rim.
    HashedName font{};                    ///< A font asset, in place of the built-in font.
    float reveal = 1;  ///< How many of its letters show, from 0 to 1. Each stands where it does in the whole.
};

/// How `transform` moves what is drawn in its scope.
struct TransformOptions {
    float angle = 0;          ///< Radians clockwise.
    detail::Stretch scale{};  ///< A number, or `{x, y}`.
    bool y_sort = false;      ///< All of it is y-sorted as one thing, at the transform's position.
};

/// How `tiles` draws.
struct TileOptions {
    Vec2i size{16, 16};                  ///< Of one tile, in the picture's pixels and in units.
    int margin = 0;                      ///< The picture's pixels before the first tile, across and down.
    int spacing = 0;                     ///< The picture's pixels between tiles.
    Color tint{};                        ///< Multiplies each pixel, alpha included.
    std::optional<int> layer{};          ///< In place of the current layer.
    std::optional<Sampling> sampling{};  ///< In place of the current sampling.
};

/// Bits of a 32-bit cell that turn its tile, as Tiled stores them. The transposition comes first.
inline constexpr std::uint32_t tile_flip_x = 1U << 31;
inline constexpr std::uint32_t tile_flip_y = 1U << 30;
inline constexpr std::uint32_t tile_transpose = 1U << 29;

/// The numbers that a shader reads with `value(0)` to `value(7)`.
using ShaderValues = std::array<float, 8>;

/// How `bloom` glows.
struct BloomOptions {
    float threshold = 0.6f;      ///< How bright a pixel's brightest channel must be to glow, from 0 to 1.
    float intensity = 1;         ///< Multiplies the glow.
    float radius = 16;           ///< Roughly how far it spreads, in view units.
    std::optional<int> layer{};  ///< What lies beneath this layer glows, in place of every layer.
};

/// How `light` shines.
struct LightOptions {
    Color color{};        ///< At its middle. Alpha dims it.
    float softness = 2;   ///< The radius of its bulb, which blurs the edges of shadows.
    bool shadows = true;  ///< Whether anything stops it.
};

}  // namespace rondo
