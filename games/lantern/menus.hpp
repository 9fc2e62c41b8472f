#pragma once

#include "lantern/journey.hpp"

namespace lantern {

/// The first scene.
struct Title {
    MenuPanel menu;
    bool saved = false;       ///< There is a journey to go on with.
    bool warned = false;      ///< The player has been asked whether to give that up.
    bool unreadable = false;  ///< That has been tried, and failed.
    bool covered = false;     ///< The options are open.

    void load(Tick& t);
    void update(Tick& t);
    void pause(Tick&) { covered = true; }
    void resume(Tick&) { covered = false; }
    void draw(Canvas& c) const;
};

/// Language, volumes and fullscreen. The engine keeps them between runs.
struct Options {
    static constexpr bool overlay = true;

    MenuPanel menu;

    void load(Tick& t) { update(t); }  // so that its rows are there in its first frame
    void update(Tick& t);
    void draw(Canvas& c) const;
};

/// Holds the game still, and can save it at any moment, even in mid-jump or mid-cutscene.
struct Pause {
    static constexpr bool overlay = true;

    AssetId place;  ///< The level to start again from its lamp; none in the house.
    MenuPanel menu;
    bool leaving = false;  ///< It has asked for a save, and goes to the title once that is on the disk.
    bool failed = false;   ///< The save could not be written.
    bool covered = false;  ///< The options are open.

    void load(Tick& t) { update(t); }
    void update(Tick& t);
    void pause(Tick&) { covered = true; }
    void resume(Tick&) { covered = false; }
    void draw(Canvas& c) const;
};

}  // namespace lantern
