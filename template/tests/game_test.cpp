// Plays the game with no window. This takes src/main.cpp whole, with its main() renamed.
// NOLINTNEXTLINE(readability-identifier-naming)
#define main play_in_a_window
#include "main.cpp"
#undef main

int main() {
    Sim<Catch> sim;
    const Catch& game = sim.scene<Catch>();

    sim.input().axis("move", (game.coin.pos - game.ship.pos).normalized());
    const bool caught = sim.tick_until([&] { return game.score > 0; }, 600);
    RONDO_ASSERT(caught, "the ship flew at the coin for ten seconds, and did not catch it");
}
