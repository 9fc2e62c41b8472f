#include "arena/menus.hpp"

namespace arena {
namespace {

// What else a row's controls do, if anything.
std::string conflict_note(const Canvas& c, const MenuRow& row) {
    constexpr std::array sides{"", " left", " right", " up", " down"};
    std::string note;
    for (const ControlBinding& other : c.control_conflicts(row.value, row.which)) {
        note += format_text("{} player {}'s {}{}", note.empty() ? row.label + " shares a control with" : " and",
                            other.player + 1, other.action, sides.at(std::to_underlying(other.side)));
    }
    return note;
}

}  // namespace

void Settings::update(Tick& t) {
    Comfort& comfort = t.shared<Comfort>();
    MenuBuilder rows = menu.update(t, menu_style("SETTINGS", 300));
    if (float level = t.volume("music"); rows.slider("Music", level)) t.set_volume("music", level);
    if (float level = t.volume("effects"); rows.slider("Effects", level)) t.set_volume("effects", level);
    rows.slider("Shake", comfort.shake, {.step = 0.25f});
    rows.slider("Flashes", comfort.flash, {.step = 0.25f});
    if (bool full = t.fullscreen(); rows.toggle("Fullscreen", full)) t.set_fullscreen(full);
    rows.choice("Scaling", comfort.scaling, {"Fill", "Bars", "Whole steps", "Stretch"});
    if (rows.button("Controls")) t.push(Rebinding{});
    if (rows.button("Back") || rows.pressed("back")) t.pop();
}

void Settings::draw(Canvas& c) const {
    if (!covered) draw_menu(c, menu);
}

void Rebinding::load(Tick& t) {
    device = t.input.device() == InputDevice::gamepad ? 1 : 0;
    update(t);
}

void Rebinding::update(Tick& t) {
    if (sure.is_open()) {
        if (sure.confirmed(t)) t.reset_bindings();
        return;
    }
    MenuBuilder rows = menu.update(t, menu_style("CONTROLS", 300));
    rows.choice("Device", device, {"Player 1 keys", "Player 1 pad", "Player 2 keys", "Player 2 pad"});
    const auto bind = [&](std::string_view label, HashedName action, AxisSide side = AxisSide::none) {
        rows.binding(label, action, {side, device / 2, device % 2 == 1});
    };
    bind("Up", "move", AxisSide::up);
    bind("Left", "move", AxisSide::left);
    bind("Down", "move", AxisSide::down);
    bind("Right", "move", AxisSide::right);
    bind("Fire", "fire");
    bind("Dash", "dash");
    bind("Bomb", "bomb");
    if (rows.button("Reset all"))
        sure.ask(t, {"Both players' choices will be lost.", "Yes, reset", "No, keep them"}, menu_style("RESET?", 250));
    if (rows.button("Back") || rows.pressed("back")) t.pop();
}

void Rebinding::draw(Canvas& c) const {
    if (sure.is_open()) return draw_menu(c, sure.panel(), palette::danger);
    draw_menu(c, menu);
    const MenuRow& row = menu.rows().at(menu.focus());
    if (row.kind == MenuRow::Kind::binding) draw_footnote(c, 4, menu.options().colors.warning, conflict_note(c, row));
}

}  // namespace arena
