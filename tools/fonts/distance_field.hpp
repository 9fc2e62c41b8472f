#pragma once

#include <span>
#include <vector>

#include <rondo/base/math/color.hpp>

#include "fonts/font_file.hpp"

namespace rondo::cook {

/// The texels of a glyph, as text/font.hpp describes them, row by row. `outline` is in texels from the top-left
/// corner, and is filled by the non-zero rule, so its loops may overlap. The cost grows with the square of its length.
[[nodiscard]] std::vector<Color> distance_field(std::span<const Segment> outline, Vec2i size);

}  // namespace rondo::cook
