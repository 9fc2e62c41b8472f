#include "arena/look.hpp"

namespace arena {

Camera framed(Camera camera, Rect view) {
    camera.angle = turn_in(view);
    if (!is_upright(view)) camera.center.y -= 32;
    return camera;
}

void draw_glow(Canvas& c, Vec2 pos, float radius, Color color) {
    c.sprite("glow", pos,
             {.tint = color, .layer = layers::glow, .blend = BlendMode::additive, .size = Vec2{radius, radius} * 2});
}

void draw_words(Canvas& c, Vec2 pos, float size, Color color, std::string_view words, TextAlign align) {
    c.text(pos, words, {size, color, align, TextAnchor::middle});
}

void draw_footnote(Canvas& c, float height, Color color, std::string_view words) {
    const Rect screen = screen_in(c.view);
    c.text(
        screen.at({0.5f, 1}) - Vec2{0, height}, words,
        {.size = 11, .color = color, .align = TextAlign::center, .anchor = TextAnchor::bottom, .wrap = screen.w - 30});
}

void draw_heading(Canvas& c, Vec2 pos, float size, Color color, std::string_view words) {
    const Vec2 haze = c.assets.measure(words, {.size = size}) * Vec2{1.7f, 2.4f};
    c.sprite("glow", pos, {.tint = color.faded(0.4f), .blend = BlendMode::additive, .size = haze});
    c.text(pos, words,
           {.size = size,
            .color = mix(color, colors::white.faded(static_cast<float>(color.a) / 255), 0.75f),
            .align = TextAlign::center,
            .anchor = TextAnchor::middle,
            .outline = size / 50,
            .outline_color = {color.r, color.g, color.b}});
}

void draw_meter(Canvas& c, Rect area, float amount, Color color) {
    c.rect(area, {.color = color.faded(0.22f), .corner = area.h / 2});
    if (amount > 0)
        c.rect({area.x, area.y, area.w * clamped(amount, 0, 1), area.h}, {.color = color, .corner = area.h / 2});
}

void draw_card(Canvas& c, Rect area, Color rim) {
    for (const float spread : {5.0f, 3.0f, 1.5f}) {
        c.rect(area.grown(spread), {.color = rim.faded(0.09f), .outline = spread, .corner = 8 + spread});
    }
    c.rect(area, {.color = rgb(0x0A0E20).faded(0.94f), .corner = 8});
    c.rect(area, {.color = rim, .outline = 1, .corner = 8});
}

MenuOptions menu_style(std::string heading, float width, float height) {
    return {.title = std::move(heading),
            .anchor = {0.5f, height},
            .text_size = 13,
            .width = width,
            .colors = {.text = palette::text, .dim = palette::faint, .accent = palette::ship},
            .move_sound = "focus",
            .press_sound = "press",
            .portrait_scale = 1.45f};
}

void draw_menu(Canvas& c, const MenuPanel& menu, Color color) {
    const Rect card = menu.area(c.view);
    c.background(palette::night.faded(0.6f));
    draw_card(c, card, color);
    draw_heading(c, card.at({0.5f, 0}) + Vec2{0, 21}, 22, color, menu.options().title);
    menu.draw_rows(c);
}

void draw_screen(Canvas& c, const UiScreen& ui) {
    c.background(palette::night.faded(0.6f));
    ui.draw(c);
}

std::string with_commas(std::int64_t number) {
    if (number < 1000) return format_text("{}", number);
    return format_text("{},{:03}", with_commas(number / 1000), number % 1000);
}

std::string as_clock(Duration time) {
    const auto whole = static_cast<int>(time.seconds());
    return format_text("{}:{:02}", whole / 60, whole % 60);
}

}  // namespace arena
