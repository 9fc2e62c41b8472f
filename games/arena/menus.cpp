#include "arena/menus.hpp"

#include <algorithm>

#include "arena/playing.hpp"
#include "arena/scores.hpp"

namespace arena {
namespace {

// With the best score: above the title's menu, or beside it where a phone's tall rows leave no room there.
void draw_logo(Canvas& c, Rect card) {
    const bool beside = card.y - c.view.y < 108;
    const Vec2 logo = beside ? Vec2{(c.view.x + card.x) / 2, card.center().y - 20} : card.at({0.5f, 0}) - Vec2{0, 72};
    const float size = beside ? std::min((card.x - c.view.x) / 320, 1.0f) : 1;
    c.sprite("glow", logo, {.tint = palette::night, .size = Vec2{760, 300} * size});
    c.sprite("logo", logo, {.scale = art_scale * size});
    if (const std::int64_t best = c.shared<Records>(c.local_player()).best_score; best > 0) {
        draw_words(c, logo + Vec2{0, 54}, 12, palette::gold, format_text("Best {}", with_commas(best)));
    }
}

}  // namespace

bool has_saved_game(const replies::SlotList& list) { return std::ranges::contains(list.slots, suspended_slot); }

void show_title(Tick& t) { t.replace_all(Playing{}, transitions::fade(400_ms, palette::night)); }

void Title::load(Tick& t) {
    t.play_music("music/menu", {.fade = 1_s});
    t.list_slots();
    update(t);
}

void Title::update(Tick& t) {
    for (const auto& list : t.replies<replies::SlotList>()) can_continue = has_saved_game(list);
    // Had the load worked, there would be no title to hear of it.
    for (const auto& failed : t.replies<replies::SlotLoaded>()) trouble = failed.error;
    for (const auto& ended : t.replies<replies::MatchEnded>()) trouble = ended.trouble;
    const bool online = t.roster().online();
    for (const auto& joined : t.replies<replies::PlayerJoined>()) {
        const auto theirs = t.for_player(joined.player);
        if (joined.player != t.roster().host) t.push(Online{});
    }

    const auto start = [&] { t.replace_all(Playing{.mode = chosen, .players = two_players ? 2 : 1}); };
    if (sure.is_open()) {
        if (sure.confirmed(t)) start();
        return;
    }
    const auto choose = [&](Mode mode) {
        chosen = mode;
        if (!can_continue || online) return start();
        sure.ask(t, {"Your saved game will be lost.", "Yes, start anew", "No, keep it"}, menu_style("NEW GAME?", 230));
    };
    MenuBuilder rows = menu.update(t, menu_style("", 170, 0.9f));
    if (rows.button("Play")) choose(Mode::campaign);
    if (can_continue && !online && rows.button("Continue")) t.load_game(suspended_slot);
    if (rows.button("Endless")) choose(Mode::endless);
    if (rows.button("Play online")) t.push(Online{});
    if (!online && rows.button(two_players ? "Players: 2" : "Players: 1")) two_players = !two_players;
    if (rows.button("High scores")) t.push(Scores{});
    if (rows.button("Settings")) t.push(Settings{});
    if (rows.button("Quit")) t.quit();
}

void Title::on(Tick& t, Online::Result /*start*/) const {
    if (t.player() == t.roster().host) t.replace_all(Playing{.mode = Mode::campaign});
}

void Title::draw(Canvas& c) const {
    if (covered) return;
    if (sure.is_open()) return draw_menu(c, sure.panel(), palette::danger);
    const Rect card = menu.area(c.view);
    c.background(palette::night.faded(0.25f));
    draw_logo(c, card);
    draw_card(c, card, palette::ship.faded(0.6f));
    menu.draw_rows(c);
    draw_footnote(c, 4, palette::danger, trouble);
}

void Paused::load(Tick& t) {
    t.bus("music") = {.low_pass = 700, .fade = 200_ms};
    t.play("pause");
    update(t);
}

void Paused::destroy(Tick& t) const { t.bus("music") = {.fade = 200_ms}; }

void Paused::update(Tick& t) {
    // The game is left only once it is known to be stored.
    for (const auto& saved : t.replies<replies::SlotSaved>()) {
        if (saved.slot != suspended_slot || !std::exchange(leaving, false)) continue;
        if (saved.error.empty()) return t.pop(Result{.suspended = true});
        trouble = format_text("The game could not be saved: {}", saved.error);
    }
    if (sure.is_open()) {
        if (sure.confirmed(t)) t.pop(Result{});
        return;
    }
    MenuBuilder rows = menu.update(t, menu_style("PAUSED", 190));
    if (rows.button("Resume") || rows.pressed("pause") || rows.pressed("back") || t.input.player(1).pressed("pause"))
        t.pop();
    if (rows.button("Settings")) t.push(Settings{});
    if (rows.button("Save and leave")) {
        leaving = true;
        t.save_game(suspended_slot);
    }
    if (rows.button("Give up"))
        sure.ask(t, {"This game will end for good.", "Yes, give up", "No, go back"}, menu_style("GIVE UP?", 230));
}

void Paused::draw(Canvas& c) const {
    if (covered) return;
    if (sure.is_open()) return draw_menu(c, sure.panel(), palette::danger);
    draw_menu(c, menu);
    draw_footnote(c, 4, palette::danger, trouble);
}

}  // namespace arena
