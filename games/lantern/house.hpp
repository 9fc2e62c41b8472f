#pragma once

#include "lantern/hero.hpp"
#include "lantern/speech.hpp"

namespace lantern {

/// What the cutscene's commands act on.
struct Parlour {
    Hero hero;
    Intent intent;         ///< The cutscene's, in place of the player's.
    Tween<float> fire{1};  ///< How high the hearth burns.
    ParticleCloud embers;
};

/// Gran's house. The level pushes it, and waits beneath it, exactly as it was, until it pops.
struct House {
    Parlour parlour;
    Speech cutscene;
    bool holding_up = true;

    void load(Tick& t);
    void update(Tick& t);
    void draw(Canvas& c) const;
};

}  // namespace lantern
