#pragma once

#include "brawl.hpp"

namespace conkers {

namespace palette {
constexpr Color ink = rgb(0x2A1B2E), cream = rgb(0xFFF6E0), gold = rgb(0xFFCE45);
constexpr MenuColors menu{.panel = {0x3B, 0x27, 0x42, 0xF2}, .text = cream, .dim = rgb(0xC4AECB), .accent = gold};
}  // namespace palette

/// A seat's balloon. Its name is that of its sprite, and of a row of the string table.
struct Animal {
    const char* name;
    Color color;
};

constexpr std::array<Animal, max_players> animals{{{"bull", rgb(0xF0453A)},
                                                   {"mouse", rgb(0x3D7BFF)},
                                                   {"chick", rgb(0xFFDD33)},
                                                   {"frog", rgb(0x4CC93F)},
                                                   {"rabbit", rgb(0xFFB3DA)},
                                                   {"fox", rgb(0xFF8A1F)},
                                                   {"bat", rgb(0xA45CF0)},
                                                   {"fish", rgb(0x4DE8E0)}}};

/// The player's own, kept in the settings.
struct Comfort {
    static constexpr auto shared_for = SharedFor::settings;
    bool shake = true;
};

/// How a balloon's face is drawn.
struct Pose {
    float scale = 1;
    float angle = 0;
    Vec2 gaze{};
    int plasters = 0;
    bool dazed = false;
    float alpha = 1;
};

void draw_animal(Canvas& c, int seat, Vec2 pos, const Pose& pose);
/// Draws the stage and all on it, and leaves the canvas on the HUD.
void draw_brawl(Canvas& c, const Brawl& brawl);
/// Words about a point, with a rim, in the player's language. They are larger in an upright view.
void caption(Canvas& c, Vec2 pos, const Phrase& words, float size, Color color = palette::cream);
/// What the HUD is multiplied by in this view.
[[nodiscard]] inline float hud_scale(const Canvas& c) { return c.view.h > c.view.w ? 1.7f : 1; }

}  // namespace conkers
