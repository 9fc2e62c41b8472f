#include "arena/menus.hpp"

namespace arena {

void Settings::update(Tick& t) {
    Comfort& comfort = t.shared<Comfort>();
    MenuBuilder rows = menu.update(t, menu_style(t, 300, {0.5f, 0.64f}));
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
    if (!covered) draw_menu(c, menu, "SETTINGS");
}

void Rebinding::load(Tick& t) {
    device = t.input.has_gamepad() ? 1 : 0;
    update(t);
}

void Rebinding::update(Tick& t) {
    MenuBuilder rows = menu.update(t, menu_style(t, 300, {0.5f, 0.7f}));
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
    if (rows.button("Reset all")) t.reset_bindings();
    if (rows.button("Back") || rows.pressed("back")) t.pop();
}

}  // namespace arena
