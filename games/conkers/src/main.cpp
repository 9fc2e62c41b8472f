#include <rondo/rondo.hpp>

#include "game.hpp"

using namespace conkers;

int main(int argc, char** argv) {
    bool bot = false;
    const auto steer = [&](const Simulation& game, VirtualInput input) {
        if (bot) autopilot(game, input);
    };
    constexpr AxisControls ijkl{Keyboard::j, Keyboard::l, Keyboard::i, Keyboard::k};
    const RunOptions options{
        .title = "Conkers",
        .id = "Conkers",
        .size = {960, 540},
        .scale_mode = scale_modes::expand,
        .actions = {{"fire", {Keyboard::space, MouseButton::left, Gamepad::south, Gamepad::right_trigger}},
                    {.name = "move", .axis = {ijkl, axes::left_stick, axes::dpad}, .player = 1},
                    {.name = "fire", .controls = {Keyboard::n, Gamepad::south, Gamepad::right_trigger}, .player = 1}},
        .touch = {{"move", {0, 0, 0.5f, 1}},
                  {"fire", {0.5f, 0.3f, 0.5f, 0.7f}, "O"},
                  {"pause", {0.86f, 0, 0.14f, 0.14f}, "II"}},
        .shows_touch = [](const Simulation& game) { return game.top<Round>() != nullptr; },
        .flags = {{"--bot", "let a bot play for you, match after match", &bot}},
        .before_tick = steer,
        .relays = {"/relay"},
        .own_view_online = true};
    return run<Title, Lobby, Round, Replay, Champion, Options, Online>(argc, argv, options);
}
