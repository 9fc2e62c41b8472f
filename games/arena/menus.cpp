#include "arena/menus.hpp"

#include <algorithm>

#include "arena/playing.hpp"
#include "arena/scores.hpp"

namespace arena {

void show_title(Tick& t) { t.replace_all(Playing{}, transitions::fade(400_ms, palette::night)); }

void Title::load(Tick& t) {
    t.play_music("music/menu", {.fade = 1_s});
    t.list_slots();
    update(t);
}

void Title::update(Tick& t) {
    Records& records = t.shared<Records>();
    for (const auto& list : t.replies<replies::SlotList>())
        can_continue = std::ranges::contains(list.slots, suspended_slot);
    // Had the load worked, there would be no title to hear of it.
    for (const auto& failed : t.replies<replies::SlotLoaded>()) trouble = failed.error;

    const auto start = [&](Mode mode) {
        records.continuing = false;
        t.replace_all(Playing{.mode = mode, .players = two_players ? 2 : 1});
    };
    MenuBuilder rows = menu.update(t, menu_style(t, 170, {0.5f, 0.8f}));
    if (rows.button("Play")) start(Mode::campaign);
    if (can_continue && rows.button("Continue")) {
        records.continuing = true;
        t.load_game(suspended_slot);
    }
    if (rows.button("Endless")) start(Mode::endless);
    if (rows.button(two_players ? "Players: 2" : "Players: 1")) two_players = !two_players;
    if (rows.button("High scores")) t.push(Scores{});
    if (rows.button("Settings")) t.push(Settings{});
    if (rows.button("Quit")) t.quit();
}

void Title::draw(Canvas& c) const {
    if (covered) return;
    const Rect card = menu.area(c.view);
    const Vec2 logo = card.at({0.5f, 0}) - Vec2{0, 72};
    c.background(palette::night.faded(0.25f));
    c.sprite("glow", logo, {.tint = palette::night, .size = Vec2{760, 300}});
    c.sprite("logo", logo, {.scale = art_scale});
    if (const std::int64_t best = c.shared<Records>().best_score; best > 0) {
        draw_words(c, card.at({0.5f, 0}) - Vec2{0, 18}, 12, palette::gold, format_text("Best {}", with_commas(best)));
    }
    draw_card(c, card, palette::ship.faded(0.6f));
    menu.draw(c);
    draw_footnote(c, 4, palette::danger, trouble);
}

void Paused::load(Tick& t) {
    t.bus("music") = {.low_pass = 700, .fade = 200_ms};
    t.play("pause");
    update(t);
}

void Paused::destroy(Tick& t) const { t.bus("music") = {.fade = 200_ms}; }

void Paused::update(Tick& t) {
    // The game is left only once it is known to be on the disk.
    for (const auto& saved : t.replies<replies::SlotSaved>()) {
        if (saved.slot != suspended_slot) continue;
        trouble = saved.error;
        if (trouble.empty()) t.pop(Result{.suspended = true});
    }
    MenuBuilder rows = menu.update(t, menu_style(t, 190));
    if (rows.button("Resume") || rows.pressed("pause") || rows.pressed("back") || t.input.player(1).pressed("pause"))
        t.pop();
    if (rows.button("Settings")) t.push(Settings{});
    const bool suspend = rows.button("Save and leave");
    if (rows.button("Give up")) t.pop(Result{});
    if (!suspend) return;
    menu.set_focus(0);  // where it will be when the game is continued
    t.save_game(suspended_slot);
}

void Paused::draw(Canvas& c) const {
    if (covered) return;
    draw_menu(c, menu, "PAUSED");
    draw_footnote(c, 4, palette::danger, trouble);
}

}  // namespace arena
