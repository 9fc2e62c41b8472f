#pragma once

#include <functional>
#include <string>

#include "lantern/ending.hpp"
#include "lantern/house.hpp"
#include "lantern/level.hpp"
#include "lantern/menus.hpp"

namespace lantern {

/// The whole game, without a window.
using Game = Sim<Title, Options, Guide, Level, House, Dialogue, Pause, Ending>;

/// Starts it at the title.
[[nodiscard]] Game new_game(const Catalog& assets);

/// Plays with a player's actions, and writes them down for `--script`. It is told where to go, and finds the timing
/// itself: a copy of a game is a snapshot, so it tries each jump on copies until one lands. Places are in cells.
struct Bot {
    Game game;
    std::string script{};
    std::string stuck{};  ///< The first move that it could not make. It makes none after that.
    float running = 0;    ///< Where it holds the stick.

    /// Lets ticks pass.
    void wait(int ticks);
    /// Does what a line of a script does, for the next tick.
    void tap(const std::string& action);
    void hold(const std::string& action, bool down);
    void stick(Vec2 way);

    /// Gets to stand in a column, on top of a row, with one jump at most. Leaving the level on the way counts too.
    void go(float column, float row);
    /// Likewise, on a lift.
    void board(bool golden, int lift);
    /// Runs towards a column, whatever is in the way, until a golden bell rings or she is hurt. Then it rewinds all
    /// that.
    void dare(float column);
    /// Turns back time, for this many ticks of real time.
    void rewind(int ticks);
    /// Pushes up, and then reads on until there is no more to read.
    void talk();
    void read();

private:
    using Goal = std::function<Vec2(const Level&)>;

    [[nodiscard]] const Hero& hero() const;
    void steer(float x);
    void reach(const Goal& goal, const std::string& name);
    [[nodiscard]] bool attempt(const Goal& goal, float jump_within);
};

/// From the title to the last screen.
void play_through(Bot& bot);

}  // namespace lantern
