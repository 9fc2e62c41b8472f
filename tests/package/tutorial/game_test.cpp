// NOLINTNEXTLINE(readability-identifier-naming)
#define main play_in_a_window
#include "main.cpp"
#undef main

int main() {
    Sim<Catch, GameOver> sim;
    Catch& game = sim.scene<Catch>();
    game.score = 3;
    game.rocks.add(Rock{{.pos = game.ship.pos, .radius = 12}});
    sim.tick();
    RONDO_ASSERT(sim.top<GameOver>() != nullptr, "a rock hit the ship, and the game went on");
    RONDO_ASSERT(sim.shared<Record>().best == 3, "the score was not kept as the best");

    sim.input().tap("confirm");
    sim.tick();
    RONDO_ASSERT(sim.scene<Catch>().score == 0, "Enter did not start a new game");
}
