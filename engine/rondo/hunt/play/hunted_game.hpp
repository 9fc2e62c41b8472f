#pragma once

#include <functional>
#include <string>
#include <vector>

#include <rondo/frame/draw/view.hpp>
#include <rondo/world/simulation.hpp>

namespace rondo::detail::hunt {

/// What a hunt needs of a game's program. Each function may run the game's code, so only a child process calls it.
struct HuntedGame {
    SceneList scenes;
    GameSetup setup;
    Vec2i window;                       ///< The pixels of the window that it starts in.
    std::optional<std::uint64_t> seed;  ///< If its own flags give one.
    /// How it lies on a window. The game is null before the first tick.
    std::function<ViewFit(const Simulation* game, Vec2 window)> fit;
    /// Names and packs the first scene, if the program chooses one.
    std::function<void(GameStart& start)> choose_first;
    double (*hint)(const Simulation& game) = nullptr;

    /// Runs the whole engine with these flags, but with no handler or bot. It calls `before_tick` with the ticks so
    /// far.
    std::function<void(const std::vector<std::string>& flags, Callback<std::uint64_t> before_tick)> run;
    std::string program;
    std::vector<std::string> flags;  ///< Those that followed `--`.
};

}  // namespace rondo::detail::hunt
