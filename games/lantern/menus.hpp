#pragma once

#include <optional>

#include "lantern/controls.hpp"

namespace lantern {

/// The first scene.
struct Title {
    MenuPanel menu;
    MenuQuestion sure;          ///< Whether a new journey may take the place of the saved one.
    std::optional<bool> saved;  ///< Whether there is a journey to go on with, once that is known.
    bool wants_new = false;     ///< The player has chosen a new one, which waits until it is.
    bool unreadable = false;    ///< Going on has been tried, and failed.
    bool covered = false;       ///< The options are open.

    void load(Tick& t);
    void update(Tick& t);
    void pause(Tick&) { covered = true; }
    void resume(Tick&) { covered = false; }
    void draw(Canvas& c) const;
};

/// Language, volumes and fullscreen. The engine keeps them between runs. It is local, so it is the player's own, and no
/// part of the hash or of a recording.
struct Options {
    static constexpr bool local = true;
    static constexpr bool overlay = true;

    MenuPanel menu;
    Hands hands;           ///< Its own, since it cannot change the world's.
    bool covered = false;  ///< The guide is open.

    void load(Tick& t);
    void update(Tick& t);
    void pause(Tick&) { covered = true; }
    void resume(Tick&) { covered = false; }
    void draw(Canvas& c) const;
};

/// Names every control, as on the device in the player's hands.
struct Guide {
    static constexpr bool local = true;
    static constexpr bool overlay = true;

    Hands hands;

    void update(Tick& t) const;
    void draw(Canvas& c) const;
};

/// Holds the game still, and can save it at any moment, even in mid-jump or mid-cutscene.
struct Pause {
    static constexpr bool overlay = true;
    static constexpr bool transient = true;  // so that a saved journey goes straight on

    AssetId place;  ///< The level to start again from its lamp; none in the house, or in a dialogue.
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
