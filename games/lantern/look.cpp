#include "lantern/look.hpp"

#include <cmath>

namespace lantern {
namespace {

Vec2 whole(Vec2 pos) { return {std::round(pos.x), std::round(pos.y)}; }

void draw_row(Canvas& c, const MenuRow& row, Rect area, Rect control, bool focused) {
    const Color color = focused ? gold : row.kind == MenuRow::Kind::label ? mist : cream;
    const float y = std::round(area.center().y - line_height / 2);
    if (focused) c.sprite("firefly", whole({area.x + 1, y + 6}));
    if (row.kind == MenuRow::Kind::label || row.kind == MenuRow::Kind::button) {
        write(c, {area.center().x, y}, row.label_text(c), color);
        return;
    }

    write(c, {area.x + 10, y}, row.label_text(c), color, TextAlign::left);
    if (row.kind == MenuRow::Kind::slider) {
        const Vec2 left = whole({control.x, y + 4});
        c.rect({left.x, left.y, std::round(control.w), 3}, {mist.faded(0.3f)});
        c.rect({left.x, left.y, std::round(control.w * row.amount), 3}, {color});
        write(c, {area.max().x - 4, y}, row.value, color, TextAlign::right);
    } else if (row.kind == MenuRow::Kind::toggle) {
        write(c, {control.center().x, y}, localized(c, row.amount > 0 ? AssetId("on") : AssetId("off")), color);
    } else {
        write(c, {control.center().x, y}, format_text("< {} >", row.value_text(c)), color);
    }
}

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
    return {.title = std::move(title),
            .anchor = anchor,
            .text_size = line_height,
            .font = "font",
            .move_sound = "sfx/tick",
            .press_sound = "sfx/pick"};
}

void draw_menu(Canvas& c, const MenuPanel& menu) {
    c.hud();
    c.sampling(Sampling::nearest);
    const Rect box = menu.area(c.view);
    const Rect list = menu.list_area(c.view);
    draw_box(c, box);
    write(c, {box.center().x, (box.y + list.y) / 2 - 3}, menu.options().title.localized(c), mist);
    const auto last = static_cast<int>(menu.rows().size()) - 1;
    if (menu.row_area(0, c.view).y < list.y - 1) c.sprite("arrow", whole(list.at({1, 0}) - Vec2{4, 4}));
    if (menu.row_area(last, c.view).max().y > list.max().y + 1)
        c.sprite("arrow", whole(list.max() - Vec2{4, 1}), {.flip_y = true});

    const auto clip = c.clip(Rect::between({box.x, list.y}, {box.max().x, list.max().y}));
    for (int i = 0; i < std::ssize(menu.rows()); ++i) {
        draw_row(c, menu.rows()[i], menu.row_area(i, c.view), menu.control_area(i, c.view), i == menu.focus());
    }
}

}  // namespace lantern
