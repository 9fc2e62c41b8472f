#include "lantern/menus.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "lantern/controls.hpp"
#include "lantern/ending.hpp"
#include "lantern/level.hpp"
#include "lantern/look.hpp"

namespace lantern {
namespace {

void set_out(Tick& t) {
    t.shared<Journey>() = {};
    t.replace(Level{}, transitions::fade(900_ms, ink));
}

}  // namespace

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

    if (sure.is_open()) {
        if (sure.confirmed(t)) set_out(t);
        return;
    }
    MenuBuilder rows = menu.update(t, menu_style(unreadable ? phrase("menu.unreadable") : Phrase(), {0.5f, 1}));
    if (saved == true && rows.button(phrase("menu.continue"))) t.load_game(journey_slot);
    if (rows.button(phrase("menu.new"))) wants_new = true;
    if (rows.button(phrase("menu.options"))) t.push(Options{});
    if (rows.button(phrase("menu.quit"))) t.quit();

    if (!saved.has_value() || !std::exchange(wants_new, false)) return;
    if (!*saved) return set_out(t);
    sure.ask(t, {phrase("menu.sure"), phrase("menu.yes"), phrase("menu.no")}, menu_style(""));
}

void Title::draw(Canvas& c) const {
    draw_hilltop(c, 0);
    if (covered) return;
    if (sure.is_open()) return draw_menu(c, sure.panel());
    c.hud();
    // A phone's tall rows push the logo up, and leave no room for the motto.
    const float lowest = std::round(c.view.center().y) - 36;
    const Vec2 motto{std::round(c.view.center().x), std::min(lowest, std::floor(menu.area(c.view).y) - 13)};
    const bool crowded = motto.y < c.view.y + 44;
    c.sprite("logo", {motto.x, crowded ? std::ceil(c.view.y) + 22 : motto.y - 22});
    if (!crowded) write(c, motto, localized(c, "motto"));
    draw_menu(c, menu);
}

void Options::load(Tick& t) {
    hands = t.world().shared<Hands>();
    update(t);  // so that its rows are there in its first frame
}

void Options::update(Tick& t) {
    hands.watch(t);
    MenuBuilder rows = menu.update(t, menu_style(phrase("menu.options")));
    if (int german = t.assets.language() == "de" ? 1 : 0;
        rows.choice(phrase("menu.language"), german, {"English", "Deutsch"})) {
        t.set_language(german == 1 ? "de" : "en");
    }
    for (const char* bus : {"music", "effects"}) {
        float volume = t.volume(bus);
        if (rows.slider(phrase(format_text("menu.{}", bus)), volume, {.step = 0.1f})) t.set_volume(bus, volume);
    }
    if (bool full = t.fullscreen(); rows.toggle(phrase("menu.fullscreen"), full)) t.set_fullscreen(full);
    if (rows.button(phrase("menu.controls"))) t.push(Guide{hands});
    // On a phone the last row may be scrolled away, so a tap beside the box goes back too.
    const bool beside = t.input.pointer.pressed && !menu.area(t.view).contains(t.input.pointer.pos);
    if (rows.button(phrase("menu.back")) || rows.pressed("back") || beside) t.pop();
}

void Options::draw(Canvas& c) const {
    if (!covered) draw_menu(c, menu);
}

void Guide::update(Tick& t) const {
    if (t.input.pressed("confirm") || t.input.pressed("back") || t.input.pointer.pressed) t.pop();
}

void Guide::draw(Canvas& c) const {
    constexpr std::array lines{"guide.run", "guide.jump", "guide.drop", "guide.use", "guide.rewind", "guide.pause"};
    c.hud();
    c.sampling(Sampling::nearest);
    const Rect box = Rect::around({std::round(c.view.center().x), std::round(c.view.center().y)}, {304, 124});
    draw_box(c, box);
    write(c, box.at({0.5f, 0}) + Vec2{0, 8}, localized(c, "menu.controls"), mist);
    for (Vec2 pos = box.at({0.5f, 0}) + Vec2{0, 26}; const char* line : lines) {
        write(c, pos, hint_text(c, line, hands));
        pos.y += 15;
    }
    draw_prompt(c, box, hands);
}

void Pause::update(Tick& t) {
    for (const auto& save : t.replies<replies::SlotSaved>()) {
        failed = !save.error.empty();
        if (!std::exchange(leaving, false) || failed) continue;
        t.shared<Journey>().shelved = true;
        return t.replace_all(Title{}, transitions::fade(500_ms, ink));
    }

    MenuBuilder rows = menu.update(t, menu_style(failed ? phrase("menu.unsaved") : phrase("menu.paused")));
    if (rows.button(phrase("menu.resume")) || rows.pressed("back") || rows.pressed("pause")) t.pop();
    if (place && rows.button(phrase("menu.lamp"))) t.replace_all(Level{place}, transitions::fade(500_ms, ink));
    if (rows.button(phrase("menu.options"))) t.push(Options{});
    if (rows.button(phrase("menu.save"))) {
        leaving = true;
        t.save_game(journey_slot);
    }
}

void Pause::draw(Canvas& c) const {
    c.background(ink.faded(0.65f));
    if (!covered) draw_menu(c, menu);
}

}  // namespace lantern
