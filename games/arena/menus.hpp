#pragma once

#include "arena/online.hpp"
#include "arena/records.hpp"

// The menus around the game. One that another covers hides until it is resumed.
namespace arena {

/// Whether there is a game to continue.
[[nodiscard]] bool has_saved_game(const replies::SlotList& list);

/// Ends every scene, and goes back to the title.
void show_title(Tick& t);

struct Title {
    static constexpr bool overlay = true;
    static constexpr auto beneath = Beneath::running;

    MenuPanel menu;
    MenuQuestion sure;  ///< Whether a new game may take the place of the saved one.
    Mode chosen = Mode::campaign;
    bool two_players = false;
    bool can_continue = false;
    std::string trouble;
    bool covered = false;

    void load(Tick& t);
    void update(Tick& t);
    void draw(Canvas& c) const;
    void on(Tick& t, Online::Result start) const;
    void pause(Tick& /*t*/) { covered = true; }
    void resume(Tick& /*t*/) { covered = false; }
};

struct Paused {
    static constexpr bool overlay = true;
    static constexpr bool transient = true;  // so that a saved game goes straight on
    /// Only if the players leave the game.
    struct Result {
        bool suspended = false;
    };

    MenuPanel menu;
    MenuQuestion sure;     ///< Whether to give up.
    bool leaving = false;  ///< It has asked for a save, and leaves once that is stored.
    std::string trouble;
    bool covered = false;

    void load(Tick& t);
    void update(Tick& t);
    void draw(Canvas& c) const;
    void destroy(Tick& t) const;
    void pause(Tick& /*t*/) { covered = true; }
    void resume(Tick& /*t*/) { covered = false; }
};

/// It and the next are local, so they are each player's own, and no part of the hash or of a recording.
struct Settings {
    static constexpr bool local = true;
    static constexpr bool overlay = true;

    MenuPanel menu;
    bool covered = false;

    void load(Tick& t) { update(t); }
    void update(Tick& t);
    void draw(Canvas& c) const;
    void pause(Tick& /*t*/) { covered = true; }
    void resume(Tick& /*t*/) { covered = false; }
};

struct Rebinding {
    static constexpr bool local = true;
    static constexpr bool overlay = true;

    MenuPanel menu;
    MenuQuestion sure;  ///< Whether to reset them all.
    int device = 0;     ///< The first player's keys and gamepad, and then the second's.

    void load(Tick& t);
    void update(Tick& t);
    void draw(Canvas& c) const;
};

}  // namespace arena
