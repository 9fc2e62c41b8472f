#pragma once

#include "brawl.hpp"

namespace conkers {

/// The first screen, with bots at play behind it.
struct Title {
    Brawl brawl{};
    UiScreen ui{};

    void load(Tick& t);
    void update(Tick& t);
    void draw(Canvas& c) const;
};

/// Asks the lobby to end the match.
struct Abandon {};

/// Who plays, and by what rules. It stays beneath the match, and the host works it.
struct Lobby {
    UiScreen ui{};
    std::array<Timer, max_players> hops{};  ///< A press makes a player's animal hop, so that each finds their own.

    void load(Tick& t);
    void resume(Tick& t) { load(t); }
    void update(Tick& t);
    void on(Tick& t, Abandon abandon) const;
    void draw(Canvas& c) const;
};

/// The pause menu and the settings, at one machine.
struct Options {
    static constexpr bool local = true;
    static constexpr bool overlay = true;
    using Message = Abandon;
    MenuPanel menu{};
    MenuQuestion sure{};

    void load(Tick& t) { update(t); }
    void update(Tick& t);
    void draw(Canvas& c) const;
};

/// Hosting, joining and inviting, at one machine.
struct Online {
    static constexpr bool local = true;
    static constexpr bool overlay = true;
    OnlineLobby lobby{};

    void load(Tick& t) { update(t); }
    void update(Tick& t);
    void draw(Canvas& c) const;
};

/// Opens the options for whoever presses pause, or when the window loses the focus.
void open_options(Tick& t);
/// A line that shows this machine's controls.
[[nodiscard]] Phrase how_to_play(const Canvas& c);

}  // namespace conkers
