#pragma once

#include "arena/look.hpp"

// The scenes around the game.
namespace arena {

/// Arena's own actions, beside those that every game has.
[[nodiscard]] std::vector<ActionSpec> actions();

struct Title {
    void update(Tick& t);
    void draw(Canvas& c) const;
};

struct Paused {
    static constexpr bool overlay = true;

    void update(Tick& t);
    void draw(Canvas& c) const;
};

struct GameOver {
    static constexpr bool overlay = true;

    Outcome outcome;
    bool is_record = false;
    Tween<float> shown{0};

    void load(Tick& t);
    void update(Tick& t) const;
    void draw(Canvas& c) const;
};

}  // namespace arena
