#include "arena/screens.hpp"

#include "arena/playing.hpp"

namespace arena {
namespace {

bool confirmed(const Tick& t) { return t.input.pressed("confirm") || t.input.pointer.pressed; }

// A dimmed game, and a card on it for a few lines of text.
void draw_card(Canvas& c, float height, Color rim, float opacity) {
    const Rect card = Rect::around(c.view.center(), {300, height});
    c.background(palette::night.faded(0.6f * opacity));
    c.rect(card, {.color = palette::night.faded(0.92f * opacity), .corner = 10});
    c.rect(card, {.color = rim.faded(opacity), .outline = 1.5f, .corner = 10});
}

}  // namespace

std::vector<ActionSpec> actions() { return {{"give_up", {Keyboard::q, Gamepad::select}}}; }

void Title::update(Tick& t) {
    if (!confirmed(t)) return;
    t.play("start", {.gain = 0.6f});
    t.replace(Playing{});
}

void Title::draw(Canvas& c) const {
    draw_floor(c, c.view.grown(-10));

    // The cast circles the title.
    const Breeds& breeds = c.assets.data<Breeds>("breeds");
    float turn = c.time().seconds() * 0.25f;
    for (int round = 0; round < 3; ++round) {
        for (const auto& [breed, stats] : breeds) {
            turn += tau / static_cast<float>(3 * breeds.size());
            const Vec2 pos = c.view.center() + direction(turn) * Vec2{265, 142};
            draw_glow(c, pos, stats.radius * 3.5f, stats.color.faded(0.35f));
            c.sprite(stats.sprite, pos, {.angle = turn + 90_deg, .scale = art_scale, .tint = stats.color});
        }
    }

    c.sprite("glow", {320, 124},
             {.tint = palette::ship.faded(0.35f), .blend = BlendMode::additive, .size = Vec2{440, 190}});
    draw_line(c, 124, 68, palette::ship, "ARENA");
    draw_line(c, 190, 18, colors::white.faded(pulse(c)), format_text("Press {} to play", c.control_label("confirm")));
    const auto key = [&](AxisSide side) { return c.control_label("move", {side}); };
    draw_line(c, 232, 11, palette::faint,
              format_text("Move: {}{}{}{}, arrows or left stick", key(AxisSide::up), key(AxisSide::left),
                          key(AxisSide::down), key(AxisSide::right)));
    draw_line(c, 248, 11, palette::faint,
              format_text("Aim and fire: mouse, {} or right stick", c.control_label("fire")));
    if (const int best = c.shared<Records>().best_score; best > 0) {
        draw_line(c, 278, 13, palette::gold, format_text("Best {}", best));
    }
}

void Paused::update(Tick& t) {
    if (t.input.pressed("pause") || confirmed(t)) t.pop();
    if (t.input.pressed("give_up")) t.replace_all(Title{}, transitions::fade(400_ms, palette::night));
}

void Paused::draw(Canvas& c) const {
    draw_card(c, 130, palette::ship, 1);
    draw_line(c, 152, 32, palette::ship, "PAUSED");
    draw_line(c, 196, 13, colors::white, format_text("{} to resume", c.control_label("pause")));
    draw_line(c, 216, 13, palette::faint, format_text("{} to give up", c.control_label("give_up")));
}

void GameOver::load(Tick& t) { shown = t.tween(0, 1, 400_ms); }

void GameOver::update(Tick& t) const {
    if (!shown.done(t)) return;  // the player may still be hammering the keys
    if (confirmed(t)) t.replace_all(Playing{});
    if (t.input.pressed("back")) t.replace_all(Title{}, transitions::fade(400_ms, palette::night));
}

void GameOver::draw(Canvas& c) const {
    const float opacity = shown.at(c);
    draw_card(c, 190, palette::danger, opacity);
    draw_line(c, 120, 32, palette::danger.faded(opacity), "GAME OVER");
    draw_line(c, 164, 18, colors::white.faded(opacity), format_text("{} points, wave {}", outcome.score, outcome.wave));
    draw_line(c, 188, 13, palette::gold.faded(opacity),
              is_record ? "A new best!" : format_text("Best {}", c.shared<Records>().best_score));
    draw_line(c, 226, 13, colors::white.faded(opacity * pulse(c)),
              format_text("{} to play again", c.control_label("confirm")));
    draw_line(c, 246, 13, palette::faint.faded(opacity), format_text("{} for the menu", c.control_label("back")));
}

}  // namespace arena
