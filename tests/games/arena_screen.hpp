#pragma once

#include <cstdlib>

#include <rondo/base/math/rect.hpp>
#include <rondo/render/picture.hpp>

/// Tells what a picture of Arena shows, at 640x360.
namespace arena_screen {

using namespace rondo;
using render::Picture;

inline constexpr Color ship_blue = rgb(0x5CE8FF);
inline constexpr Color pale_blue = rgb(0xC8F8FF);
inline constexpr Color hot_pink = rondo::rgb(0xFF4D8D);

// The pixels of an area that are close to a colour: how many, and their middle.
struct Patch {
    int count = 0;
    Vec2 middle{};
};

inline Patch patch(const Picture& picture, Rect area, Color color, int tolerance = 40) {
    Patch found;
    for (int y = static_cast<int>(area.y); y < static_cast<int>(area.max().y); ++y) {
        for (int x = static_cast<int>(area.x); x < static_cast<int>(area.max().x); ++x) {
            const Color seen = picture.at(x, y);
            if (std::abs(seen.r - color.r) + std::abs(seen.g - color.g) + std::abs(seen.b - color.b) > tolerance)
                continue;
            found.count += 1;
            found.middle += (Vec2(Vec2i{x, y}) - found.middle) / static_cast<float>(found.count);
        }
    }
    return found;
}

inline bool shows_title(const Picture& p) { return patch(p, {180, 50, 280, 65}, pale_blue).count > 1200; }
// The icons' lines are thinner than a pixel, so they are mixed with the dark around them.
inline bool shows_lives(const Picture& p) { return patch(p, {570, 4, 60, 20}, ship_blue, 100).count > 60; }
inline bool shows_pause(const Picture& p) { return patch(p, {270, 112, 100, 24}, pale_blue).count > 200; }
// With its first row, so that no explosion in the replay passes for the heading.
inline bool shows_game_over(const Picture& p) {
    return patch(p, {250, 78, 140, 30}, hot_pink).count > 250 && patch(p, {280, 212, 80, 18}, ship_blue).count > 20;
}
inline Patch ship_in(const Picture& p) { return patch(p, {20, 170, 600, 40}, ship_blue); }

}  // namespace arena_screen
