#pragma once

#include <string_view>

#include "lantern/controls.hpp"

namespace lantern {

/// The least that is shown, in pixels of the art.
inline constexpr Vec2i design_size{320, 180};

/// The colours that code draws with. They are among those of art/pixels.py.
inline constexpr Color ink = rgb(0x14101F);
inline constexpr Color mist = rgb(0x9A9CC8);
inline constexpr Color cream = rgb(0xFFF4D6);
inline constexpr Color gold = rgb(0xFFD25E);

/// The drawing layers above the map's. Darkness, and the haze of a rewind, each cover what lies beneath them.
namespace layers {
inline constexpr int darkness = 2;
inline constexpr int haze = 3;
inline constexpr int golden = 4;
}  // namespace layers

/// The `origin` of a sprite that stands on its position.
inline constexpr Vec2 feet{0.5f, 1};

/// From one line of text to the next.
inline constexpr float line_height = 11;

/// A scale mode: the largest whole scale, and then as much of the world as the window holds, up to 480 by 240.
[[nodiscard]] ViewFit whole_pixels(Vec2 window, Vec2 design, Vec2 anchor);

/// Draws a map through a camera, dark except where lights shine. The game's own things go on layer 0.
void draw_world(Canvas& c, const TileMap& map, const Camera& camera, Color ambient);

/// A flickering light, with a halo.
void draw_glow(Canvas& c, Vec2 pos, float radius);

/// Text in the game's font, with a dark rim.
void write(Canvas& c, Vec2 pos, std::string_view words, Color color = cream, TextAlign align = TextAlign::center);

/// A line of help at the foot of the view, or this many lines above it.
void write_at_foot(Canvas& c, std::string_view words, int lines_up = 0);

/// The box behind a menu or a line of dialogue.
void draw_box(Canvas& c, Rect area);

/// The arrow in the corner of a box that waits for a press, and beneath it, what to press.
void draw_prompt(Canvas& c, Rect box, Hands hands);

/// One line of text in a box of its own size.
void draw_notice(Canvas& c, Vec2 center, std::string_view words, Color color = cream);

/// How every menu is laid out, and how it sounds.
[[nodiscard]] MenuOptions menu_style(Phrase title, Vec2 anchor = {0.5f, 0.5f});

/// Draws a menu, with a firefly beside its focus.
void draw_menu(Canvas& c, const MenuPanel& menu);

}  // namespace lantern
