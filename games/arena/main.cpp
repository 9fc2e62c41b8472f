#include <algorithm>

#include <rondo/rondo.hpp>

#include "arena/bot.hpp"
#include "arena/game.hpp"

using namespace arena;

int main(int argc, char** argv) {
    bool bot = false;
    const auto report = [](const Outcome& end) {
        log_line("game over: {} points, wave {}{}", end.score, end.wave, end.won ? ", won" : "");
    };
    const auto steer = [&](const Simulation& game, VirtualInput input) {
        if (bot) play_as_bot(game, input);
    };
    const auto scaling = [](const Simulation& game) { return game.shared<Comfort>().scale_mode(); };
    // The bot has a folder of its own, or it would play the player's saved game.
    const bool for_bot = std::ranges::contains(argv, argv + argc, std::string_view("--bot"));
    const RunOptions options{.title = "Arena",
                             .id = for_bot ? "Arena-bot" : "Arena",
                             .size = {640, 360},
                             .scale_mode = Comfort{}.scale_mode(),
                             .actions = actions(),
                             .touch = touch_controls(),
                             .shows_touch = is_flying,
                             .flags = {{"--bot", "let the bot play, game after game", &bot}},
                             .handlers = {handle<Outcome>(report)},
                             .before_tick = steer,
                             .scale_mode_of = scaling,
                             .axis_angle_of = axis_angle,
                             .relays = {"/relay"}};
    return run<Playing, Title, Paused, Settings, Rebinding, Choosing, GameOver, Scores, Watching, Online>(argc, argv,
                                                                                                          options);
}
