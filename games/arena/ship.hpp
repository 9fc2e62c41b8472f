#pragma once

#include "arena/controls.hpp"
#include "arena/level.hpp"

namespace arena {

struct Enemy;
struct Playing;

/// A player.
struct Ship {
    static constexpr float top_speed = 480;
    static constexpr int most = 4;

    int player = 0;
    Body body{.radius = 15, .layer = sides::ship, .mask = sides::enemy | sides::wall};
    Blended<Angle> heading = Angle{-90_deg};
    int weapon = 0;  ///< A row of assets/weapons.json.
    Timer reload;
    Timer dashing;
    Timer dash_rest;
    Timer shield;
    std::array<Vec2, 18> wake{};  ///< Where it was in the last ticks, the latest first.
    bool mouse_aims = false;

    [[nodiscard]] Color color() const;
    [[nodiscard]] bool can_be_hurt(const Clocks& now) const { return shield.done(now) && dashing.done(now); }

    /// Jumps to a point, and leaves no wake.
    void place(Vec2 pos);
    void update(Tick& t, Playing& game);
    void draw(Canvas& c) const;

    void fly(Tick& t, Playing& game, const Helm& helm);
    void shoot(Tick& t, Playing& game);
};

/// What a ship fires.
struct Bullet {
    static constexpr int layer = layers::sparks;

    Body body;
    AssetId sprite;
    Color color;
    float damage = 1;
    float life = 1;    ///< Seconds left.
    float homing = 0;  ///< Radians a second.
    int pierce = 0;
    int weapon = 0;
    Id<Enemy> prey;

    void update(Tick& t, Playing& game, Id<Bullet> self);
    void draw(Canvas& c) const;
};

}  // namespace arena
