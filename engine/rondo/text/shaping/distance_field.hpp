#pragma once

#include <rondo/text/shaping/glyph_outline.hpp>

namespace rondo::detail {

/// The texels of a glyph, as text/font.hpp describes them, row by row. `outline` is in texels from the top-left
/// corner, lies within `size`, and is filled by the non-zero rule, so its loops may overlap.
[[nodiscard]] std::vector<Color> distance_field(std::span<const OutlineSegment> outline, Vec2i size);

}  // namespace rondo::detail
