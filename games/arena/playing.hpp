#pragma once

#include "arena/actors.hpp"

namespace arena {

/// The game itself.
struct Playing {
    struct NextWave {};
    struct Arrival {
        Breed breed = Breed::drone;
    };
    struct End {};

    Ship ship;
    Entities<Portal, Enemy, Bullet, Spark> entities;
    std::vector<Body> walls;
    Contacts contacts;
    Events<NextWave, Arrival, End> events;

    int score = 0;
    int lives = 3;
    int wave = 0;
    Tween<float> banner{0};  ///< The opacity of "Wave N".
    Tween<float> shake{0};   ///< How far the camera may stray.
    Blended<Vec2> jolt;

    void load(Tick& t);
    void update(Tick& t);
    void draw(Canvas& c) const;
    void destroy(Tick& t) const;

    void on(Tick& t, NextWave next);
    void on(Tick& t, Arrival arrival);
    void on(Tick& t, End end) const;

    void add_enemy(Tick& t, Breed breed, Vec2 pos);
    void collide(Tick& t);
    void kill(Tick& t, Id<Enemy> id);
    void hurt_ship(Tick& t);
    void burst(Tick& t, Vec2 pos, Color color, int count, float reach);
    void draw_hud(Canvas& c) const;
};

}  // namespace arena

extern template struct rondo::CompiledScene<arena::Playing>;
