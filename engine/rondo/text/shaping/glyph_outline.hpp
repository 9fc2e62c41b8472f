#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <rondo/base/math/color.hpp>
#include <rondo/frame/draw/affine.hpp>

struct hb_font_t;

namespace rondo::detail {

/// A straight piece of a glyph's outline.
struct OutlineSegment {
    Vec2 from;
    Vec2 to;
};

/// A glyph as texels, ready for a page.
struct GlyphImage {
    /// No glyph is larger, or has more segments.
    static constexpr int max_side = 1000;
    static constexpr std::size_t max_segments = 16'384;

    Vec2i size{};
    Vec2 pen{};  ///< From its top-left corner.
    float texels_per_em = 0;
    std::vector<Color> texels{};
};

/// Closed loops, to within a fiftieth of a unit. `place` takes the font's units, whose y runs upwards, to those.
[[nodiscard]] std::vector<OutlineSegment> glyph_outline(hb_font_t* font, std::uint32_t glyph, const Affine& place);
/// The box around an outline's points, grown to whole units. It is empty if there are none.
[[nodiscard]] Rect whole_bounds(std::span<const OutlineSegment> outline);

}  // namespace rondo::detail
