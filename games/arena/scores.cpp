#include "arena/scores.hpp"

#include <algorithm>

#include "arena/playing.hpp"

namespace arena {
namespace {

// The line of words along the foot of a recording.
Rect film_strip(Rect view) {
    const Rect screen = screen_in(view);
    return Rect::between(screen.at({0, 1}) - Vec2{0, is_upright(view) ? 48.0f : 22.0f}, screen.max());
}

// Between those words, or upright, beneath them.
Rect film_bar(Rect view) {
    const Rect strip = film_strip(view);
    return is_upright(view) ? Rect{strip.x + 12, strip.y + 32, 296, 3} : Rect{strip.x + 130, strip.y + 9.5f, 290, 3};
}

std::string kind_of_game(const Outcome& outcome) {
    return format_text("{}{}", outcome.mode == Mode::endless ? "Endless" : "Campaign",
                       outcome.players > 1 ? ", co-op" : "");
}

void draw_columns(Canvas& c, Rect row, Color color, float size, const std::array<std::string, 5>& cells) {
    constexpr std::array<float, 5> ends{0.06f, 0.3f, 0.44f, 0.58f, 0.91f};
    for (std::size_t i = 0; i < cells.size(); ++i)
        draw_words(c, row.at({ends[i], 0.5f}), size, color, cells[i], TextAlign::right);
}

}  // namespace

void GameOver::load(Tick& t) {
    t.play_music("music/menu", {.fade = 3_s});
    update(t);
}

void GameOver::update(Tick& t) {
    MenuBuilder rows = menu.update(t, menu_style(outcome.won ? "VICTORY" : "GAME OVER", 260, 0.69f));
    if (rows.button("Play again")) t.replace_all(Playing{.mode = outcome.mode, .players = outcome.players});
    if (rows.button("See it again")) t.push(Watching{last_moments, "REPLAY"});
    if (rows.button("Main menu") || rows.pressed("back")) show_title(t);
}

void GameOver::draw(Canvas& c) const {
    draw_menu(c, menu, outcome.won ? palette::gem : palette::danger, 82);
    const Vec2 foot = menu.list_area(c.view).at({0.5f, 0}) - Vec2{0, 8};
    const std::int64_t best = c.shared<Records>().best_score;
    draw_words(c, foot - Vec2{0, 60}, 30, palette::text, with_commas(outcome.score));
    draw_words(c, foot - Vec2{0, 33}, 12, palette::gold,
               place > 0 && outcome.score == best ? "A new best!"
               : place > 0                        ? format_text("Number {} in the high scores", place)
                                                  : format_text("Best {}", with_commas(best)));
    draw_words(c, foot - Vec2{0, 13}, 12, palette::faint,
               format_text("Wave {}      {} destroyed      {}", outcome.wave, with_commas(outcome.kills),
                           as_clock(outcome.time)));
}

void Scores::update(Tick& t) {
    const std::vector<HighScore>& table = t.shared<Records>().table;
    MenuBuilder rows = menu.update(t, menu_style("HIGH SCORES", table.empty() ? 340 : 420, 0.6f));
    if (table.empty()) rows.label("None yet. Your best games will be here to watch.");
    for (int place = 1; const HighScore& entry : table) {
        // The rows are blank, since `draw` sets them in columns.
        if (rows.button("")) t.push(Watching{entry.film, format_text("HIGH SCORE {}", place)});
        place += 1;
    }
    if (rows.button("Back") || rows.pressed("back")) t.pop();
}

void Scores::draw(Canvas& c) const {
    const std::vector<HighScore>& table = c.shared<Records>().table;
    draw_menu(c, menu, palette::gold, table.empty() ? 0 : 16);
    if (table.empty()) return;
    c.hud();
    const Rect list = menu.list_area(c.view);
    draw_columns(c, {list.x, list.y - 16, list.w, 16}, palette::faint, 10, {"", "SCORE", "WAVE", "TIME", "GAME"});
    const auto clip = c.clip(list);
    for (int row = 0; const HighScore& entry : table) {
        const Outcome& game = entry.outcome;
        const Rect area = menu.row_area(row, c.view);
        const Color color = row == menu.focus() ? palette::ship : palette::text;
        draw_columns(c, area, color, 13,
                     {format_text("{}", ++row), with_commas(game.score),
                      game.won ? "Won" : format_text("{}", game.wave), as_clock(game.time), kind_of_game(game)});
        const Vec2 play = area.at({0.96f, 0.5f});
        c.polygon(std::array{play + Vec2{4, 0}, play + Vec2{-3, 4}, play + Vec2{-3, -4}}, {color.faded(0.7f)});
    }
}

void Watching::update(Tick& t) {
    const Input input = t.input.player(t.roster().host);
    const PointerInput& pointer = input.pointer;
    const Rect bar = film_bar(t.view);
    const bool on_bar = bar.grown(std::max(12.0f, t.input.fingertip() / 2)).contains(pointer.pos);
    const bool settled = t.time() > 500_ms;  // the player may still be fighting
    if (pointer.pressed && on_bar) {
        film.play(t, {.from = film.length() * clamped((pointer.pos.x - bar.x) / bar.w, 0, 1)});
    } else if (input.pressed("move") && !pointer.down && settled) {
        film.play(t, {.from = std::max(film.position(t) + 10_s * input.axis("move").x, {})});
    }
    const bool dismissed = input.pressed("confirm") || input.pressed("back") || (pointer.pressed && !on_bar);
    if (film.done(t) || (dismissed && settled)) t.pop();
}

void Watching::draw(Canvas& c) const {
    c.background(palette::night);
    film.draw(c);
    c.hud();
    const Rect strip = film_strip(c.view);
    const Rect bar = film_bar(c.view);
    c.rect(Rect::between({c.view.x, strip.y}, c.view.max()), {palette::night.faded(0.9f)});
    c.circle(strip.min() + Vec2{16, 11}, 4, {palette::danger});
    draw_words(c, strip.min() + Vec2{26, 11}, 12, palette::text, caption, TextAlign::left);
    draw_meter(c, bar, film.position(c) / std::max(film.length(), 1_ms), palette::ship);
    draw_words(c, bar.at({1, 0.5f}) + Vec2{10, 0}, 11, palette::text, as_clock(film.position(c)), TextAlign::left);
    const bool pad = c.device() == InputDevice::gamepad;
    draw_words(c, strip.at({1, 0}) + Vec2{-12, 11}, 11, palette::faint,
               format_text("Tap or {} to close", c.control_label("confirm", {.gamepad = pad})), TextAlign::right);
}

}  // namespace arena
