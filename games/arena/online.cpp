#include "arena/online.hpp"

#include "arena/menus.hpp"

namespace arena {

void Online::update(Tick& t) {
    const OnlineLobby::Choice choice = lobby.update(t, {.menu = menu_style("PLAY ONLINE", 300), .can_start = at_title});
    if (choice == OnlineLobby::Choice::start) return t.pop(Result{});
    // The world goes on beneath, and the host may have started the game.
    if (choice == OnlineLobby::Choice::back || (at_title && t.world().find<Title>() == nullptr)) t.pop();
}

void Online::draw(Canvas& c) const {
    c.background(palette::night.faded(at_title ? 0.92f : 0.4f));
    lobby.draw(c);
}

bool opens_lobbies(Tick& t) {
    if (!t.roster().online()) return false;
    for (int player = 0; player < max_players; ++player) {
        const auto theirs = t.for_player(player);
        if (t.input.player(player).pressed("pause")) t.push(Online{.at_title = false});
    }
    return true;
}

}  // namespace arena
