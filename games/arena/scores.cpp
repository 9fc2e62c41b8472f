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

// One line of the table of high scores.
void list_cells(UiBuilder& screen, const std::array<std::string, 6>& cells) {
    constexpr std::array<float, 6> shares{1, 6, 4.5f, 3, 3, 7};
    for (std::size_t i = 0; i < cells.size(); ++i)
        screen.text(cells[i], {.share = shares[i], .align = i == 1 ? UiAlign::start : UiAlign::end});
}

}  // namespace

void GameOver::load(Tick& t) {
    t.play_music("music/menu", {.fade = 3_s});
    update(t);
}

void GameOver::update(Tick& t) {
    Records& records = t.shared<Records>();
    UiBuilder screen = ui.update(t, screen_style);
    screen.panel({.style = outcome.won ? "won" : "lost", .width = 260}, [&] {
        screen.heading(outcome.won ? "VICTORY" : "GAME OVER", {.color = outcome.won ? palette::gem : palette::danger});
        screen.text(with_commas(outcome.score), {.text_size = 30});
        screen.text(place == 0                            ? format_text("Best {}", with_commas(records.best_score))
                    : outcome.score == records.best_score ? "A new best!"
                                                          : format_text("Number {} in the high scores", place),
                    {.color = palette::gold});
        screen.text(format_text("Wave {}      {} destroyed      {}", outcome.wave, with_commas(outcome.kills),
                                as_clock(outcome.time)),
                    {.style = "dim"});
        if (place > 0 && place <= std::ssize(records.table) && screen.text_field("Name", records.name, 10))
            records.table[place - 1].name = records.name;
        if (screen.button("Play again", {.focus = true}))
            t.replace_all(Playing{.mode = outcome.mode, .players = outcome.players});
        if (screen.button("See it again")) t.push(Watching{last_moments, "REPLAY"});
        if (screen.button("Main menu") || screen.pressed("back")) show_title(t);
    });
}

void Scores::update(Tick& t) {
    const std::vector<HighScore>& table = t.shared<Records>().table;
    UiBuilder screen = ui.update(t, screen_style);
    screen.panel({.width = 460}, [&] {
        screen.heading("HIGH SCORES", {.color = palette::gold});
        screen.text(table.empty() ? "None yet. Your best games will be here to watch." : "Pick one to watch it",
                    {.style = "dim"});
        screen.list(std::ssize(table), {.gap = 0}, [&](int row) {
            const HighScore& entry = table[row];
            const Outcome& game = entry.outcome;
            const std::array cells{
                format_text("{}", row + 1), entry.name,
                with_commas(game.score),    game.won ? std::string("Won") : format_text("W{}", game.wave),
                as_clock(game.time),        kind_of_game(game)};
            if (screen.button({.across = true}, [&] { list_cells(screen, cells); }))
                t.push(Watching{entry.film, format_text("HIGH SCORE {}", row + 1)});
        });
        if (screen.button("Back") || screen.pressed("back")) t.pop();
    });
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
