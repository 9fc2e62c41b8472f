// Prints the input that finishes Lantern, for `--script`. Its last line is a comment with the last tick.
#include <cstdio>

#include "lantern/replays/bot.hpp"

using namespace lantern;

int main(int argc, char** argv) {
    if (argc != 2) exit_with(Error{"give the path of Lantern's assets.pak"});
    const auto assets = open_assets(argv[1]);
    if (!assets) exit_with(assets.error());

    Bot bot{new_game(*assets)};
    play_through(bot);
    std::fputs(format_text("{}# {}\n", bot.script, bot.game.ticks()).c_str(), stdout);
    if (!bot.stuck.empty()) exit_with(Error{format_text("the bot cannot {}; mend the map or route.cpp", bot.stuck)});
}
