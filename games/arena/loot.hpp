#pragma once

#include "arena/look.hpp"

namespace arena {

struct Playing;

/// What an enemy leaves behind. Gems raise the multiplier, so a good score means flying into the fight.
struct Gem {
    static constexpr int layer = layers::loot;

    Blended<Vec2> pos;
    Vec2 vel;
    float life = 9;  ///< Seconds left.

    void update(Tick& t, Playing& game, Id<Gem> self);
    void draw(Canvas& c) const;
};

/// A weapon, for the ship that flies over it.
struct Crate {
    static constexpr int layer = layers::loot;

    Vec2 pos;
    int weapon = 0;
    Timer life;

    void update(Tick& t, Playing& game, Id<Crate> self) const;
    void draw(Canvas& c) const;
};

}  // namespace arena
