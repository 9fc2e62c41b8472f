#include <algorithm>

#include "arena/playing.hpp"

namespace arena {
namespace {

// The top line is drawn from the screen's top-left corner.
constexpr float hud_line = 14;

void draw_score(Canvas& c, const Playing& game) {
    draw_words(c, {12, hud_line}, 17, palette::text, with_commas(game.score), TextAlign::left);
    const float towards_next = static_cast<float>(game.gems % Playing::gems_per_step) / Playing::gems_per_step;
    draw_words(c, {160, hud_line - 3}, 13 * game.bump.at(c), palette::gem, format_text("x{}", game.multiplier()));
    draw_meter(c, Rect::around({160, hud_line + 8}, {40, 2.5f}), towards_next, palette::gem);
}

// How much of the wave is left, or of its boss.
void draw_progress(Canvas& c, const Playing& game, Vec2 pos) {
    for (const Enemy& enemy : game.entities.pool<Enemy>()) {
        const BreedStats& stats = stats_of(c.assets, enemy.breed);
        if (stats.boss.empty()) continue;
        draw_words(c, pos - Vec2{0, 4}, 12, stats.color, stats.boss);
        return draw_meter(c, Rect::around(pos + Vec2{0, 7}, {220, 5}), enemy.hp / enemy.full_hp, stats.color);
    }
    const Waves& waves = game.waves;
    const std::string of_all = format_text(" / {}", c.assets.data<Campaign>("waves").waves.size());
    const float left =
        static_cast<float>(waves.to_come() + game.enemies_alive()) / static_cast<float>(std::max(waves.size, 1));
    draw_words(c, pos - Vec2{0, 3}, 12, palette::text,
               format_text("WAVE {}{}", waves.number, game.mode == Mode::campaign ? of_all : ""));
    draw_meter(c, Rect::around(pos + Vec2{0, 8}, {110, 2.5f}), 1 - left, palette::gold);
}

// A row of icons, leftwards from `right`; or one and a number, where that would be long.
void draw_stock(Canvas& c, float right, int count, AssetId icon, const SpriteOptions& look) {
    if (count > 4) {
        c.sprite(icon, {right - 26, hud_line}, look);
        return draw_words(c, {right - 15, hud_line}, 13, palette::text, format_text("x{}", count), TextAlign::left);
    }
    for (int i = 0; i < count; ++i) c.sprite(icon, {right - 18 * static_cast<float>(i), hud_line}, look);
}

void draw_banner(Canvas& c, const Banner& banner) {
    if (banner.life.done(c)) return;
    const float age = banner.life.progress(c);
    const float opacity = clamped(std::min(age * 10, (1 - age) * 4), 0, 1);
    draw_heading(c, {320, 96}, 30 + 4 * age, banner.color.faded(opacity), banner.heading);
    draw_words(c, {320, 124}, 14, palette::text.faded(opacity), banner.detail);
}

void draw_hints(Canvas& c, const Playing& game) {
    const float opacity = clamped(9 - c.time().seconds(), 0, 1);
    for (const Ship& ship : game.entities.pool<Ship>()) {
        if (c.roster().online() && ship.player != c.local_player()) continue;
        const int foot = is_upright(c.view) && c.device() == InputDevice::touch ? 100 : 24;  // above the sticks
        const int line = is_upright(c.view) ? 30 : 16;
        const auto height = static_cast<float>(foot + line * (game.online ? 0 : game.players - 1 - ship.player));
        const Color color = mix(ship.color(), colors::white, 0.5f).faded(opacity);
        if (opacity > 0) draw_footnote(c, height, color, controls_hint(c, ship.player));
    }
}

}  // namespace

void draw_hud(Canvas& c, const Playing& game) {
    c.hud();
    if (const Color glare = game.glare.at(c).faded(c.shared<Comfort>().flash); glare.a > 0) {
        c.rect(c.view, {.color = glare, .blend = BlendMode::additive});
    }
    if (game.over) return;
    draw_banner(c, game.banner);
    draw_hints(c, game);

    const Rect screen = screen_in(c.view);
    const auto corner = c.transform(screen.min());
    draw_score(c, game);
    draw_progress(c, game, {screen.w / 2, is_upright(c.view) ? hud_line + 22 : hud_line});
    draw_stock(c, screen.w - 104, game.loadout.bombs, "icons/bomb", {.scale = 0.19f, .tint = palette::gold});
    draw_stock(c, screen.w - 20, game.loadout.lives, "ship", {.angle = -90_deg, .scale = 0.26f});
}

}  // namespace arena
