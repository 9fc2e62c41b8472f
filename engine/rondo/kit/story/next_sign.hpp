#pragma once

#include <rondo/draw/canvas.hpp>

namespace rondo::detail {

/// Draws the bobbing arrow that says that a line is complete.
void draw_next_sign(Canvas& c, Vec2 tip, float em, Color color);

}  // namespace rondo::detail
