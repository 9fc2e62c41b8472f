#include "arena/look.hpp"

namespace arena {

void draw_floor(Canvas& c, Rect floor) {
    const auto scope = c.scope();
    c.background(palette::night);
    c.layer(layers::floor);
    c.rect(floor, {.color = rgb(0x0D1226), .corner = 6});

    constexpr int cell = 20;
    const LineOptions grid{.color = rgb(0x18214A), .width = 0.7f};
    for (int x = cell; x < static_cast<int>(floor.w); x += cell) {
        c.line(floor.at({0, 0}) + Vec2i{x, 0}, floor.at({0, 1}) + Vec2i{x, 0}, grid);
    }
    for (int y = cell; y < static_cast<int>(floor.h); y += cell) {
        c.line(floor.at({0, 0}) + Vec2i{0, y}, floor.at({1, 0}) + Vec2i{0, y}, grid);
    }
    c.rect(floor.grown(4), {.color = rgb(0x3D5BD9).faded(0.25f), .outline = 6, .corner = 10});
    c.rect(floor.grown(1.5f), {.color = rgb(0x6C8CFF), .outline = 1.5f, .corner = 7});
}

void draw_glow(Canvas& c, Vec2 pos, float radius, Color color) {
    c.sprite("glow", pos,
             {.tint = color, .layer = layers::glow, .blend = BlendMode::additive, .size = Vec2{radius, radius} * 2});
}

void draw_line(Canvas& c, float y, float size, Color color, std::string_view words) {
    c.text({c.view.center().x, y}, words, {size, color, TextAlign::center, TextAnchor::middle});
}

float pulse(const Canvas& c) { return 0.7f + 0.3f * cos(c.time(Clock::unscaled).seconds() * 5); }

}  // namespace arena
