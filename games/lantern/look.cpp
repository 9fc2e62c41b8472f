#include "lantern/look.hpp"

#include <cmath>

namespace lantern {
namespace {

Vec2 whole(Vec2 pos) { return {std::round(pos.x), std::round(pos.y)}; }

}  // namespace

ViewFit whole_pixels(Vec2 window, Vec2 design, Vec2 anchor) {
    ViewFit fit = scale_modes::open_at(scale_modes::integer(window, design, anchor).scale, window, design, anchor);
    fit.view = fit.view.cropped(Rect::around(design / 2, {480, 240}));  // the size of the skies
    return fit;
}

void draw_world(Canvas& c, const TileMap& map, const Camera& camera, Color ambient) {
    c.sampling(Sampling::nearest);
    c.camera(camera);
    draw_map(c, map, {.around = "things"});
    c.lighting(ambient, layers::darkness);
}

void draw_glow(Canvas& c, Vec2 pos, float radius) {
    const float time = c.time().seconds();
    const float flicker = 1 + 0.03f * math::sin(time * 9) + 0.02f * math::sin(time * 23);
    c.light(pos, radius * flicker, {.color = rgb(0xFFC880), .shadows = false});
    c.sprite("halo", pos, {.tint = gold.faded(radius / 400), .layer = layers::golden, .blend = BlendMode::additive});
}

void write(Canvas& c, Vec2 pos, std::string_view words, Color color, TextAlign align) {
    c.text(whole(pos), words, {.color = color, .align = align, .outline = 1, .outline_color = ink, .font = "font"});
}

void write_at_foot(Canvas& c, std::string_view words, int lines_up) {
    const auto scope = c.scope();
    c.hud();
    write(c, c.view.at({0.5f, 1}) - Vec2{0, 4 + line_height * static_cast<float>(lines_up + 1)}, words);
}

void draw_box(Canvas& c, Rect area) {
    c.nine_slice("box", Rect::between(whole(area.min()), whole(area.max())), {.border = 5});
}

void draw_prompt(Canvas& c, Rect box, Hands hands) {
    c.sprite("arrow", box.max() - Vec2{10, c.time() % 800_ms < 400_ms ? 9.0f : 8.0f}, {.flip_y = true});
    write(c, box.max() + Vec2{-3, 1}, hint_text(c, "use.next", hands), mist, TextAlign::right);
}

void draw_notice(Canvas& c, Vec2 center, std::string_view words, Color color) {
    draw_box(c, Rect::around(center, {c.assets.measure(words, {.font = "font"}).x + 16, 20}));
    write(c, center - Vec2{0, 6}, words, color);
}

MenuOptions menu_style(Phrase title, Vec2 anchor) {
    return {.title = std::move(title), .anchor = anchor, .theme = "theme"};
}

void draw_menu(Canvas& c, const MenuPanel& menu) {
    menu.draw(c);
    c.hud();
    const Vec2 cursor = menu.row_area(menu.focus(), c.view).at({0, 0.5f}) + Vec2{1, 0};
    if (menu.list_area(c.view).contains(cursor)) c.sprite("firefly", whole(cursor));
}

}  // namespace lantern
