#pragma once

#include "arena/look.hpp"

namespace arena {

struct Playing;

/// A ring that spreads from a bomb, or from a ship that is hit. It sweeps shots away, and throws enemies back.
struct Shock {
    static constexpr int layer = layers::sparks;

    int serial = 0;
    Vec2 pos;
    Color color;
    float damage = 0;
    Tween<float> radius;
    Timer life;

    void update(Tick& t, Playing& game, Id<Shock> self) const;
    void draw(Canvas& c) const;
};

/// The light and the ring of an explosion, and what it scored.
struct Flash {
    static constexpr int layer = layers::sparks;

    Vec2 pos;
    float radius = 0;
    Color color;
    Timer life;
    int points = 0;

    void update(Tick& t, Playing& game, Id<Flash> self) const;
    void draw(Canvas& c) const;
};

/// Sparks every way, from something of this radius.
[[nodiscard]] ParticleStyle explosion(Color color, float radius);

/// A few sparks one way.
[[nodiscard]] ParticleStyle spray(Color color, Vec2 along);

}  // namespace arena
