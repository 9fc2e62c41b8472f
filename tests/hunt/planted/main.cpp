#include "planted.hpp"

using namespace planted;

namespace {

// Works every control at random, each about once in `pace` ticks.
void play_at_random(VirtualInput input, const RunOptions& options, Rng& rng, int pace) {
    const auto due = [&] { return rng.integer(1, pace) == 1; };
    for (VirtualInput hands : {input, input.player(1)}) {
        const Vec2i way{rng.integer(-1, 1), rng.integer(-1, 1)};
        if (due()) hands.axis("move", way);
        for (const char* name : {"fire", "confirm", "back", "pause"}) {
            if (due()) hands.hold(name, rng.chance(0.5f));
        }
        for (const ActionSpec& action : options.actions) {
            if (due()) hands.hold(action.name, rng.chance(0.5f));
        }
    }
    if (due()) input.click(rng.point_in({0, 0, 640, 360}));
    if (due()) input.type(std::string(1, rng.chance(0.2f) ? '\b' : static_cast<char>(rng.integer('a', 'z'))));
}

}  // namespace

int main(int argc, char** argv) {
    std::string name;
    for (int i = 1; i + 1 < argc; ++i) {
        if (std::string_view(argv[i]) == "--bug") name = argv[i + 1];
    }
    std::string unused;
    int pace = 0;
    Rng rng(1);
    Program program{argc, argv, {.title = "Planted"}};
    program.options.flags = {{"--bug", "which game to play", &unused},
                             {"--random", "play at random, and change each control once in so many ticks", &pace}};
    program.options.before_tick = [&](const Simulation&, VirtualInput input) {
        if (pace > 0) play_at_random(input, program.options, rng, pace);
    };
    for (const auto play : {play_walk, play_lock, play_menu, play_oddity}) {
        if (const std::optional<int> status = play(name, program)) return *status;
    }
    log_line("error: there is no game '{}'; name one with --bug", name);
    return 2;
}
