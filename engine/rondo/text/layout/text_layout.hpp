#pragma once

#include <cstdint>
#include <mutex>
#include <span>
#include <string_view>

#include <rondo/frame/draw/draw_options.hpp>
#include <rondo/frame/input/controls.hpp>

// Text that has been set in lines. Lengths are for its font's usual size, and `TextLayout::scale` gives the true ones.
namespace rondo::detail {

enum class GlyphKind : std::uint8_t {
    field,    ///< `shape` is a row of the art's table.
    bitmap,   ///< `shape` is one of its font's `pieces`, from 1.
    outline,  ///< `shape` is a glyph of an `OutlineFont`.
    colored,  ///< Likewise, in colours of its own.
    icon,     ///< Its style names a sprite.
    control,  ///< Its style names an action.
};

/// What all the marks over a letter come to.
struct GlyphStyle {
    std::uint64_t name = 0;  ///< The hash of an icon's sprite, or of a control's action.
    Vec2 box{};              ///< The size of that icon or control.
    float scale = 1;
    float wave = 0;
    float shake = 0;
    Color color{};
    std::uint16_t font = 0;
    GlyphKind picture = GlyphKind::field;  ///< `icon` or `control`, if it is for one.
    AxisSide side = AxisSide::none;
    bool has_color = false;
    bool bold = false;
};

struct PlacedGlyph {
    Vec2 pos{};  ///< Of its pen, from the left end of its baseline. For an icon, of its middle.
    std::uint32_t shape = 0;
    std::uint32_t letter = 0;  ///< The first that it shows.
    std::uint16_t font = 0;
    std::uint16_t style = 0;
    GlyphKind kind = GlyphKind::field;
};

struct TextLine {
    std::uint32_t end = 0;  ///< Of its glyphs, which follow those of the line before.
    float width = 0;
    float ascent = 0;
    float height = 0;
    bool right_to_left = false;  ///< As its paragraph is.
};

/// Where a letter lies: what a reader takes for one character, and a caret steps over.
struct LetterBox {
    std::uint32_t offset = 0;  ///< In bytes of the text.
    std::uint32_t line = 0;
    float left = 0;
    float right = 0;
    bool right_to_left = false;
};

/// It borrows from its `Typesetter`, which sets no other text until this is gone. Measuring and drawing share it, so
/// they cannot disagree.
struct TextLayout {
    std::string_view text{};  ///< Without marks.
    std::span<const GlyphStyle> styles{};
    std::span<const PlacedGlyph> glyphs{};
    std::span<const TextLine> lines{};     ///< One at least.
    std::span<const LetterBox> letters{};  ///< Empty unless they were asked for.
    float size = 0;                        ///< The height of an em, as it is shown.
    float scale = 1;
    bool bitmap = false;  ///< Whether a length of 1 is a pixel of its font.
    std::unique_lock<std::mutex> lock{};

    /// The width of the widest line, and the height of them all, as they are shown.
    [[nodiscard]] Vec2 measure(float line_spacing) const {
        Vec2 all{0, lines.back().height * scale};
        for (const TextLine& line : lines) {
            if (line.width * scale > all.x) all.x = line.width * scale;
            if (&line != &lines.back()) all.y += line.height * scale * line_spacing;
        }
        return all;
    }
};

}  // namespace rondo::detail
