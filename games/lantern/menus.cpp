#include "lantern/menus.hpp"

#include <algorithm>
#include <cmath>

#include "lantern/controls.hpp"
#include "lantern/ending.hpp"
#include "lantern/level.hpp"
#include "lantern/look.hpp"

namespace lantern {

void Title::load(Tick& t) {
    t.list_slots();
    t.play_music("music/hearth", {.fade = 1_s});
    t.bus("music") = {.volume = 0.35f};  // its files peak at full scale
    update(t);
}

void Title::update(Tick& t) {
    t.shared<Hands>().watch(t);
    for (const auto& list : t.replies<replies::SlotList>()) {
        saved = std::ranges::find(list.slots, journey_slot) != list.slots.end();
        menu = {};  // which puts the focus on the first row
    }
    for (const auto& loaded : t.replies<replies::SlotLoaded>()) unreadable = !loaded.error.empty();

    MenuBuilder rows = menu.update(t, menu_style({0.5f, 1}));
    if (saved && rows.button(localized(t, "menu.continue"))) t.load_game(journey_slot);
    const bool fresh = rows.button(localized(t, warned ? AssetId("menu.sure") : AssetId("menu.new")));
    if (fresh && saved && !warned) {
        warned = true;
    } else if (fresh) {
        t.shared<Journey>() = {};
        t.replace(Level{}, transitions::fade(900_ms, ink));
    }
    if (rows.button(localized(t, "menu.options"))) t.push(Options{});
    if (rows.button(localized(t, "menu.quit"))) t.quit();
}

void Title::draw(Canvas& c) const {
    draw_hilltop(c, 0);
    if (covered) return;
    c.hud();
    const Vec2 middle{std::round(c.view.center().x), std::round(c.view.center().y)};
    c.sprite("logo", middle - Vec2{0, 58});
    write(c, middle - Vec2{0, 36}, localized(c, unreadable ? AssetId("menu.unreadable") : AssetId("motto")));
    draw_menu(c, menu);
}

void Options::update(Tick& t) {
    MenuBuilder rows = menu.update(t, menu_style());
    rows.label(localized(t, "menu.options"));
    if (int german = t.assets.language() == "de" ? 1 : 0;
        rows.choice(localized(t, "menu.language"), german, {"English", "Deutsch"})) {
        t.set_language(german == 1 ? "de" : "en");
    }
    for (const char* bus : {"music", "effects"}) {
        float volume = t.volume(bus);
        if (rows.slider(localized(t, format_text("menu.{}", bus)), volume, {.step = 0.1f})) t.set_volume(bus, volume);
    }
    if (bool full = t.fullscreen(); rows.toggle(localized(t, "menu.fullscreen"), full)) t.set_fullscreen(full);
    if (rows.button(localized(t, "menu.back")) || rows.pressed("back")) t.pop();
}

void Options::draw(Canvas& c) const { draw_menu(c, menu); }

void Pause::update(Tick& t) {
    for (const auto& save : t.replies<replies::SlotSaved>()) {
        failed = !save.error.empty();
        if (leaving && !failed) t.replace_all(Title{}, transitions::fade(500_ms, ink));
    }

    MenuBuilder rows = menu.update(t, menu_style());
    rows.label(localized(t, failed ? AssetId("menu.unsaved") : AssetId("menu.paused")));
    if (rows.button(localized(t, "menu.resume")) || rows.pressed("back") || rows.pressed("pause")) t.pop();
    if (place && rows.button(localized(t, "menu.lamp"))) t.replace_all(Level{place}, transitions::fade(500_ms, ink));
    if (rows.button(localized(t, "menu.options"))) t.push(Options{});
    if (rows.button(localized(t, "menu.save"))) {
        leaving = true;
        t.save_game(journey_slot);
    }
}

void Pause::draw(Canvas& c) const {
    c.background(ink.faded(0.65f));
    if (!covered) draw_menu(c, menu);
}

}  // namespace lantern
