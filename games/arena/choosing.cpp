#include "arena/choosing.hpp"

#include <algorithm>

#include "arena/controls.hpp"

namespace arena {
namespace {

void draw_offer(Canvas& c, Rect area, const Upgrade& upgrade, int owned, bool focused) {
    const Color accent = focused ? palette::ship : palette::faint;
    draw_card(c, area, accent.faded(focused ? 1 : 0.4f));
    const Vec2 emblem = area.at({0.5f, 0.27f});
    c.sprite("glow", emblem, {.tint = accent.faded(0.35f), .blend = BlendMode::additive, .size = Vec2{120, 100}});
    c.sprite(upgrade.icon, emblem, {.scale = 0.55f, .tint = accent});
    draw_words(c, area.at({0.5f, 0.56f}), 16, palette::text, upgrade.name);
    c.text(area.at({0.5f, 0.65f}), upgrade.text,
           {.size = 11.5f, .color = palette::faint, .align = TextAlign::center, .wrap = area.w - 20});
    for (int pip = 0; pip < upgrade.most; ++pip) {
        const Vec2 pos = area.at({0.5f, 0.92f}) + Vec2{static_cast<float>(12 * pip - 6 * (upgrade.most - 1)), 0};
        c.circle(pos, 3, {.color = pip <= owned ? accent : accent.faded(0.4f), .outline = pip < owned ? 0.0f : 1.0f});
    }
}

}  // namespace

void Choosing::load(Tick& t) {
    for (int row = 0; const Upgrade& upgrade : t.data<Upgrades>("upgrades")) {
        if (upgrade.most == 0 || std::ranges::count(taken, row) < upgrade.most) offers.push_back(row);
        row += 1;
    }
    t.rng.shuffle(offers);
    if (offers.size() > 3) offers.resize(3);
    focus = static_cast<int>(offers.size()) / 2;
    dealing = t.after(500_ms);
}

void Choosing::update(Tick& t) {
    if (!opens_lobbies(t) && asks_to_pause(t.input)) return t.push(Paused{});
    // Any player may choose.
    PointerInput pointer;
    Vec2 sticks;
    bool chosen = false;
    for (int player = 0; player < max_players; ++player) {
        const Input input = t.input.player(player);
        if (!pointer.pressed && (input.pointer.moved || input.pointer.down || input.pointer.pressed))
            pointer = input.pointer;
        sticks += input.axis("move");
        chosen = chosen || input.pressed("confirm");
    }
    const auto count = static_cast<int>(offers.size());
    const float push = sticks.x + sticks.y;  // the cards lie in a row, or upright in a column
    const int leaned = std::exchange(lean, push > 0.5f ? 1 : push < -0.5f ? -1 : 0);
    if (!dealing.done(t)) return;  // the players may still be fighting

    const int before = focus;
    if (lean != leaned && !pointer.down) focus = std::clamp(focus + lean, 0, count - 1);
    for (int index = 0; index < count; ++index) {
        if (!(pointer.moved || pointer.pressed) || !card(index, t.view).contains(pointer.pos)) continue;
        focus = index;
        chosen = chosen || pointer.pressed;
    }
    if (focus != before) t.play("focus");
    if (!chosen) return;
    t.play("upgrade");
    t.pop(Result{offers[focus]}, changes_level ? transitions::fade(600_ms, palette::night) : SceneTransition{});
}

Rect Choosing::card(int index, Rect view) const {
    const float aside = static_cast<float>(index) - static_cast<float>(offers.size() - 1) / 2;
    if (is_upright(view)) return Rect::around({320, 190 + 174 * aside}, {240, 158});
    return Rect::around({320 + 168 * aside, 196}, {150, 176});
}

void Choosing::draw(Canvas& c) const {
    const float dealt = eased(Ease::out_cubic, dealing.progress(c));
    c.background(palette::night.faded(0.65f * dealt));
    const Rect cards = Rect::between(card(0, c.view).min(), card(static_cast<int>(offers.size()) - 1, c.view).max());
    draw_heading(c, cards.at({0.5f, 0}) - Vec2{0, 34}, 24, palette::gold.faded(dealt), "CHOOSE AN UPGRADE");
    for (int index = 0; const int row : offers) {
        const float drop = (1 - dealt) * static_cast<float>(300 + 80 * index) - (index == focus ? 6.0f : 0.0f);
        draw_offer(c, card(index, c.view).moved({0, drop}), c.assets.data<Upgrades>("upgrades").at(row),
                   static_cast<int>(std::ranges::count(taken, row)), index == focus);
        index += 1;
    }
    draw_words(c, cards.at({0.5f, 1}) + Vec2{0, 26}, 11, palette::faint.faded(dealt),
               "Tap or click a card, or pick one and confirm");
}

}  // namespace arena
