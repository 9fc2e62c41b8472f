#pragma once

#include <cstdint>
#include <vector>

#include <rondo/frame/draw/quad.hpp>
#include <rondo/pak/art_format.hpp>

namespace rondo::detail {

/// Glyphs are distance fields on square pages of RGBA. Each channel is 0 at its reach outside the edge, in texels, and
/// 255 as far inside. Alpha is the true distance, and reaches far enough for outlines and small text. The median of
/// red, green and blue is finer, and can keep corners sharp.
inline constexpr int glyph_page_side = 1024;
inline constexpr int glyph_reach = 10;
inline constexpr int glyph_fine_reach = 2;

/// One character of a font.
struct Glyph {
    char32_t code = 0;
    float advance = 0;      ///< In ems.
    std::uint32_t row = 0;  ///< In the `SpriteTable`, or from 1 in a bitmap font's `pieces`; 0 if it leaves no mark.
};

/// Where a bitmap font has a character: in one of the atlas's sprites.
struct GlyphPiece {
    std::uint64_t sprite = 0;  ///< The hash of its name.
    Rect source{};
    Vec2 pen{};  ///< From the corner of `source`.
};

/// A font's measures, in ems.
struct Font {
    std::uint64_t hash = 0;         ///< Of its name.
    float ascent = 0;               ///< From the top of a line down to its baseline.
    float line_height = 0;          ///< From one baseline to the next.
    float texels_per_em = 0;        ///< Of its distance fields, or of its bitmaps.
    std::vector<Glyph> glyphs;      ///< In order of their codes.
    std::vector<KernRecord> kerns;  ///< In order of left, then right.
    std::vector<GlyphPiece> pieces{};
    bool bitmap = false;

    /// The glyph, or null.
    [[nodiscard]] const Glyph* find(char32_t code) const;
    /// How much further apart two of its glyphs stand than their advance says.
    [[nodiscard]] float kerning(const Glyph& left, const Glyph& right) const;
};

/// The font that needs no asset. Adds its glyphs, which lie on page 0, to `cuts`.
[[nodiscard]] Font built_in_font(std::vector<Cut>& cuts);
/// Draws glyph page 0, in about 10 ms.
[[nodiscard]] Bytes built_in_glyph_page();

}  // namespace rondo::detail
