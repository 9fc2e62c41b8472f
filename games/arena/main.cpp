#include <rondo/rondo.hpp>

#include "arena/bot.hpp"
#include "arena/playing.hpp"
#include "arena/screens.hpp"

using namespace arena;

int main(int argc, char** argv) {
    bool bot = false;
    const auto report = [](const Outcome& end) { log_line("game over: {} points, wave {}", end.score, end.wave); };
    const auto steer = [&](const Simulation& game, VirtualInput input) {
        if (bot) play_as_bot(game, input);
    };
    const RunOptions options{.title = "Arena",
                             .size = {640, 360},
                             .actions = actions(),
                             .flags = {{"--bot", "let the bot play, game after game", &bot}},
                             .handlers = {handle<Outcome>(report)},
                             .before_tick = steer};
    return run<Title, Playing, Paused, GameOver>(argc, argv, options);
}
