#pragma once

#include "arena/tables.hpp"

// What Arena's scenes have in common to the eye.
namespace arena {

/// The sprites have three pixels for each unit, so that they are sharp at 1080p.
inline constexpr float art_scale = 1.0f / 3;

namespace palette {
inline constexpr Color night = rgb(0x070912);
inline constexpr Color ship = rgb(0x5CE8FF);
inline constexpr Color gold = rgb(0xFFE08A);
inline constexpr Color danger = rgb(0xFF4D8D);
inline constexpr Color faint = rgb(0x8A98C4);
}  // namespace palette

namespace layers {
inline constexpr int floor = -2;
inline constexpr int glow = -1;
inline constexpr int sparks = 1;
}  // namespace layers

/// The floor, its grid and its rim.
void draw_floor(Canvas& c, Rect floor);

/// A soft light beneath the actors.
void draw_glow(Canvas& c, Vec2 pos, float radius, Color color);

/// A line of text across the middle of the view.
void draw_line(Canvas& c, float y, float size, Color color, std::string_view words);

/// Swings between 0.4 and 1 about once a second, for a prompt.
[[nodiscard]] float pulse(const Canvas& c);

}  // namespace arena
