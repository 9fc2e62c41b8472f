#pragma once

#include <rondo/draw/canvas.hpp>

// A line that appears letter by letter.
namespace rondo::detail {

/// In code points.
[[nodiscard]] int count_letters(std::string_view text);
/// Its first letters, with their lines broken where the whole will be, so that no word jumps down while it is typed.
[[nodiscard]] std::string typed_part(const Art& art, std::string_view text, int letters, const TextOptions& options);
/// Draws the bobbing arrow that says that the line is complete.
void draw_next_sign(Canvas& c, Vec2 tip, float em, Color color);

}  // namespace rondo::detail
