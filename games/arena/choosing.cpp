#include "arena/choosing.hpp"

#include <algorithm>

#include "arena/controls.hpp"

namespace arena {

void Choosing::load(Tick& t) {
    for (int row = 0; const Upgrade& upgrade : t.data<Upgrades>("upgrades")) {
        if (upgrade.most == 0 || std::ranges::count(taken, row) < upgrade.most) offers.push_back(row);
        row += 1;
    }
    t.rng.shuffle(offers);
    if (offers.size() > 3) offers.resize(3);
    dealing = t.after(500_ms);
    update(t);
}

bool Choosing::offer(const Tick& t, UiBuilder& screen, int index) const {
    const Upgrade& upgrade = t.data<Upgrades>("upgrades").at(offers[index]);
    const auto owned = static_cast<float>(std::ranges::count(taken, offers[index]));
    return screen.button({.style = "card", .width = 150, .key = index, .focus = index == std::ssize(offers) / 2}, [&] {
        screen.picture(upgrade.icon, {.height = 48}).text(upgrade.name, {.text_size = 16});
        screen.text(upgrade.text, {.style = "dim"}).space();
        if (upgrade.most > 0) screen.bar(owned / static_cast<float>(upgrade.most), {.width = 60, .height = 4});
    });
}

void Choosing::update(Tick& t) {
    if (t.time() > Duration{} && !opens_lobbies(t) && asks_to_pause(t.input)) return t.push(Paused{});
    UiOptions options = screen_style;
    options.players = UiPlayers::anyone;
    options.input = dealing.done(t) ? UiInput::all : UiInput::none;  // the players may still be fighting
    UiBuilder screen = ui.update(t, options);
    screen.heading("CHOOSE AN UPGRADE", {.color = palette::gold}).grid(0, {.gap = 16}, [&] {
        const SceneTransition leaving = changes_level ? transitions::fade(600_ms, palette::night) : SceneTransition{};
        for (int index = 0; index < std::ssize(offers); ++index) {
            if (offer(t, screen, index)) t.pop(Result{offers[index]}, leaving);
        }
    });
    screen.text("Tap or click a card, or pick one and confirm", {.style = "dim"});
}

void Choosing::draw(Canvas& c) const {
    const float dealt = eased(Ease::out_cubic, dealing.progress(c));
    c.background(palette::night.faded(0.75f * dealt));
    ui.draw(c, Vec2{0, (1 - dealt) * c.view.h});
}

}  // namespace arena
