#pragma once

#include "lantern/hero.hpp"
#include "lantern/speech.hpp"

namespace lantern {

/// What the cutscene's steps act on.
struct Parlour {
    Hero hero;
    Intent intent;         ///< The cutscene's, in place of the player's.
    Tween<float> fire{1};  ///< How high the hearth burns.
    ParticleCloud embers;
};

/// A step: the hero walks to an object of the map.
struct WalkTo {
    std::string object;

    [[nodiscard]] bool update(Tick& t, Parlour& parlour) const;
    void finish(Tick& t, Parlour& parlour) const;
};

/// A step: the hearth's fire passes into the lantern.
struct TakeFlame {
    Flame share = Flame::whole;
    Duration length = 1500_ms;

    void start(Tick& t, Parlour& parlour) const;
    void finish(Tick& t, Parlour& parlour) const;
};

/// Gran's house. The level pushes it, and waits beneath it, exactly as it was, until it pops.
struct House {
    Parlour parlour;
    SequenceOf<Line, Choice, WalkTo, TakeFlame> cutscene;
    bool holding_up = true;

    void load(Tick& t);
    void update(Tick& t);
    void draw(Canvas& c) const;
};

}  // namespace lantern
