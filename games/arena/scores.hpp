#pragma once

#include "arena/look.hpp"
#include "arena/records.hpp"

// The scenes that look back on games.
namespace arena {

struct GameOver {
    static constexpr bool overlay = true;

    Outcome outcome;
    int place = 0;  ///< In the table of high scores, or 0.
    Playback last_moments;
    UiScreen ui{};

    void load(Tick& t);
    void update(Tick& t);
    void draw(Canvas& c) const { draw_screen(c, ui); }
};

/// The table of high scores. Pressing one plays it.
struct Scores {
    static constexpr bool overlay = true;

    UiScreen ui;

    void load(Tick& t) { update(t); }
    void update(Tick& t);
    void draw(Canvas& c) const { draw_screen(c, ui); }
};

/// A recording on the whole screen.
struct Watching {
    Playback film;
    std::string caption;

    void load(Tick& t) { film.play(t); }
    void update(Tick& t);
    void draw(Canvas& c) const;
};

}  // namespace arena
