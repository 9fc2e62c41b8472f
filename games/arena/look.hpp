#pragma once

#include "arena/tables.hpp"

// What Arena's scenes have in common to the eye.
namespace arena {

/// The design size. A window of another shape shows more around it.
inline constexpr Rect wide_screen{0, 0, 640, 360};

/// What takes its place on a phone that is held upright. There the arena is shown on its side, so as to fill it.
inline constexpr Rect upright_screen = Rect::around(wide_screen.center(), {360, 720});

[[nodiscard]] constexpr bool is_upright(Rect view) { return view.h > view.w; }

/// Where the HUD and the other screens are laid out.
[[nodiscard]] constexpr Rect screen_in(Rect view) { return is_upright(view) ? upright_screen : wide_screen; }

/// How far the camera is turned. The words that lie in the arena turn with it, and so do the players' sticks.
[[nodiscard]] constexpr float turn_in(Rect view) { return is_upright(view) ? 90_deg : 0; }

/// Maps and sprites have three pixels for each unit of the screen, so that they are sharp at 1080p.
inline constexpr float art_scale = 1.0f / 3;

/// The tables give angles in degrees.
inline constexpr float degree = 1_deg;

/// Cool colours are the players', and warm ones hurt.
namespace palette {
inline constexpr Color night = rgb(0x070912);
inline constexpr Color ship = rgb(0x5CE8FF);
inline constexpr Color second_ship = rgb(0xB6FF5C);
inline constexpr Color third_ship = rgb(0xA98CFF);
inline constexpr Color fourth_ship = rgb(0xE8ECF8);
inline constexpr Color gem = rgb(0x5CFFB0);
inline constexpr Color gold = rgb(0xFFE08A);
inline constexpr Color danger = rgb(0xFF4D8D);
inline constexpr Color text = rgb(0xE8ECF8);
inline constexpr Color faint = rgb(0x93A1CE);
}  // namespace palette

/// Only the floor is lit: all that is above it shines by itself.
namespace layers {
inline constexpr int floor = -4;
inline constexpr int walls = -3;
inline constexpr int glow = -2;
inline constexpr int loot = -1;
inline constexpr int sparks = 1;
inline constexpr int shots = 2;
inline constexpr int words = 3;
}  // namespace layers

/// A camera on the middle of the arena, set for a view: on its side, or else a little high, to leave room for the HUD.
[[nodiscard]] Camera framed(Camera camera, Rect view);

/// A soft halo beneath the actors.
void draw_glow(Canvas& c, Vec2 pos, float radius, Color color);

/// A line of text, with its middle at the height of `pos`.
void draw_words(Canvas& c, Vec2 pos, float size, Color color, std::string_view words,
                TextAlign align = TextAlign::center);

/// Small words, this far above the foot of the screen. More lines go above the last.
void draw_footnote(Canvas& c, float height, Color color, std::string_view words);

/// Large words in a haze of their own colour.
void draw_heading(Canvas& c, Vec2 pos, float size, Color color, std::string_view words);

/// A bar that is filled from the left, by `amount` from 0 to 1.
void draw_meter(Canvas& c, Rect area, float amount, Color color);

/// A dark card with a neon rim.
void draw_card(Canvas& c, Rect area, Color rim);

/// How every menu looks and sounds. `height` is where it lies in the view, from 0 to 1.
[[nodiscard]] MenuOptions menu_style(std::string heading, float width, float height = 0.47f);

/// A menu on a card, under its heading, over the dimmed game.
void draw_menu(Canvas& c, const MenuPanel& menu, Color color = palette::ship);

/// Likewise for the screens that are more than a menu.
inline const UiOptions screen_style{.theme = "theme", .portrait_scale = 1.3f};
void draw_screen(Canvas& c, const UiScreen& ui);

/// 1234567 as "1,234,567".
[[nodiscard]] std::string with_commas(std::int64_t number);

/// As "3:07".
[[nodiscard]] std::string as_clock(Duration time);

}  // namespace arena
