#pragma once

#include <rondo/text/shaping/glyph_outline.hpp>

namespace rondo::detail {

/// Paints a glyph of a font's COLR table, of version 0 or 1, in premultiplied RGBA with a clear texel all round.
/// `bounds` is in ems from the pen, with y downwards.
[[nodiscard]] GlyphImage paint_color_glyph(hb_font_t* font, std::uint32_t glyph, Rect bounds, float units_per_em);

}  // namespace rondo::detail
