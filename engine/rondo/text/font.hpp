#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include <rondo/frame/draw/quad.hpp>
#include <rondo/pak/art_format.hpp>

namespace rondo::detail {

struct Drawing;
struct TextCell;

/// Glyphs are distance fields on square pages of RGBA. Each channel is 0 at its reach outside the edge, in texels, and
/// 255 as far inside. Alpha is the true distance, and reaches far enough for outlines and small text. The median of
/// red, green and blue is finer, and can keep corners sharp.
inline constexpr int glyph_page_side = 1024;
inline constexpr int glyph_reach = 10;
inline constexpr int glyph_fine_reach = 2;
/// Of the fields of an `OutlineFont`.
inline constexpr float outline_texels_per_em = 48;

/// One character of a font that has no outlines.
struct Glyph {
    char32_t code = 0;
    float advance = 0;      ///< In ems.
    std::uint32_t row = 0;  ///< In the `SpriteTable`, or from 1 in a bitmap font's `pieces`; 0 if it leaves no mark.
    char16_t base = 0;      ///< In the built-in font: the letter that `row` shows, if there is an accent to put on it.
    char16_t accent = 0;
};

/// Where a bitmap font has a character: in one of the atlas's sprites.
struct GlyphPiece {
    std::uint64_t sprite = 0;  ///< The hash of its name.
    Rect source{};
    Vec2 pen{};  ///< From the corner of `source`.
};

/// A glyph as HarfBuzz has chosen and placed it, in the font's units, with y downwards.
struct ShapedGlyph {
    std::uint32_t id = 0;
    std::uint32_t cluster = 0;  ///< The first code point that it stands for.
    float advance = 0;
    Vec2 offset{};
    bool colored = false;
};

/// Code points of one font, script and direction, with those around them.
struct TextRun {
    std::u32string_view context;
    std::size_t begin = 0;
    std::size_t end = 0;
    std::uint32_t script = 0;
    bool right_to_left = false;
    std::string_view language{};
};

/// A TrueType or OpenType font. Only `full_shaper` makes one, so a game without that links none of its code.
class OutlineFont {
public:
    virtual ~OutlineFont() = default;

    [[nodiscard]] virtual bool has(char32_t code) const = 0;
    /// Its glyphs from left to right, until the next call. One thread at a time may call it.
    [[nodiscard]] virtual std::span<const ShapedGlyph> shape(const TextRun& run) = 0;
    /// The box around a glyph's ink, in ems from the pen.
    [[nodiscard]] virtual Rect bounds(std::uint32_t glyph) const = 0;

    std::uint64_t identity = 0;  ///< Equal for fonts with equal contents.
    std::uint32_t glyph_count = 0;
    float units_per_em = 1;
    bool colored = false;  ///< Whether it has glyphs in colours of their own, such as emoji.
};

/// Keeps the glyphs of outline fonts on pages, and draws each there when it is first shown. A renderer has one.
class GlyphAtlas {
public:
    /// A page, and the rows of it that have changed.
    struct Sheet {
        Bytes texels;
        int first_changed = 0;
        int end_changed = 0;
    };

    virtual ~GlyphAtlas() = default;

    /// Fills in the row of each of a frame's glyphs. Its first page is layer `first_layer` of the glyphs' texture.
    virtual void place(Drawing& drawing, int first_layer) = 0;

    std::vector<Sheet> pages;  ///< They never grow fewer. Whoever uploads the changes empties their range.
};

/// A font's measures, in ems.
struct Font {
    std::uint64_t hash = 0;           ///< Of its name.
    float ascent = 0;                 ///< From the top of a line down to its baseline.
    float line_height = 0;            ///< From one baseline to the next.
    float texels_per_em = 0;          ///< Of its distance fields, or of its bitmaps.
    std::vector<Glyph> glyphs{};      ///< In order of their codes.
    std::vector<KernRecord> kerns{};  ///< In order of left, then right.
    std::vector<GlyphPiece> pieces{};
    bool bitmap = false;
    std::shared_ptr<OutlineFont> outlines{};  ///< If it has these, it has no `glyphs`.
    std::span<const CodeRange> ranges{};      ///< It stands in for these characters before other fonts do.
    std::string_view languages{};             ///< Likewise for these languages, each with a space on both sides.

    /// The glyph, or null.
    [[nodiscard]] const Glyph* find(char32_t code) const {
        // Most fonts begin with all of ASCII.
        const char32_t guess = code - ' ';
        return guess < glyphs.size() && glyphs[guess].code == code ? &glyphs[guess] : search(code);
    }
    /// How much further apart two of its glyphs stand than their advance says.
    [[nodiscard]] float kerning(const Glyph& left, const Glyph& right) const;
    [[nodiscard]] bool has(char32_t code) const { return outlines ? outlines->has(code) : find(code) != nullptr; }
    /// The size of text that gives none. Text is laid out at this size, and then scaled.
    [[nodiscard]] float usual_size() const { return bitmap ? texels_per_em : 16; }

private:
    [[nodiscard]] const Glyph* search(char32_t code) const;
};

/// The font that needs no asset. Adds its glyphs, which lie on page 0, to `cuts`.
[[nodiscard]] Font built_in_font(std::vector<Cut>& cuts);
/// Draws glyph page 0, in about 10 ms.
[[nodiscard]] Bytes built_in_glyph_page();

}  // namespace rondo::detail
