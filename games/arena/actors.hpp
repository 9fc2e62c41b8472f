#pragma once

#include "arena/look.hpp"

namespace arena {

struct Playing;

/// What meets what.
namespace sides {
inline constexpr std::uint16_t ship = 1;
inline constexpr std::uint16_t enemy = 2;
inline constexpr std::uint16_t bullet = 4;
inline constexpr std::uint16_t wall = 8;
}  // namespace sides

struct Ship {
    static constexpr float top_speed = 170;

    Body body{.radius = 7, .layer = sides::ship, .mask = sides::enemy | sides::wall};
    Blended<Angle> heading = Angle{-90_deg};
    bool aims_at_pointer = false;  ///< Whichever of the mouse and the stick moved last does the aiming.
    Timer reload;
    Timer shield;

    void steer(Tick& t, Playing& game);
    void draw(Canvas& c) const;
};

struct Bullet {
    static constexpr float speed = 460;

    Body body;

    void draw(Canvas& c) const;
};

struct Enemy {
    Breed breed = Breed::drone;
    Body body;
    int hp = 1;
    float sway = 0;  ///< Where it is in its weave, so that a crowd does not move as one.
    Blended<Angle> heading;
    Timer lunge;
    Tween<float> flash{0};

    void update(Tick& t, const Playing& game);
    void draw(Canvas& c) const;
};

/// The warning that an enemy is about to appear.
struct Portal {
    Breed breed = Breed::drone;
    Vec2 pos;
    Timer opening;

    void update(Tick& t, Playing& game, Id<Portal> self) const;
    void draw(Canvas& c) const;
};

/// It only looks alive: where it is follows from its tween.
struct Spark {
    static constexpr int layer = layers::sparks;

    Vec2 from;
    Vec2 reach;
    Color color;
    Tween<float> life;

    void update(Tick& t, Playing& game, Id<Spark> self) const;
    void draw(Canvas& c) const;
};

}  // namespace arena
