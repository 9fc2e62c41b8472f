#pragma once

#include "arena/level.hpp"

namespace arena {

struct Playing;

/// Any enemy, bosses too: what it does is all in its row of assets/breeds.json.
struct Enemy {
    Body body;
    float hp = 1;
    float full_hp = 1;
    float age = 0;        ///< Seconds.
    float quirk = 0;      ///< An angle of its own, so that a crowd does not move as one.
    float flash = 0;      ///< From 1 at a hit down to 0.
    float countdown = 0;  ///< Seconds to its next attack.
    float lunging = 0;    ///< Seconds left of a lunge.
    Vec2 course;          ///< The velocity that it is making for.
    Blended<Angle> heading;
    int attack = 0;  ///< Which of its attacks is next, and how many bursts of that it has made.
    int burst = 0;
    int last_shock = 0;  ///< The `Shock` that last reached it, so that none does twice.
    Breed breed = Breed::drone;

    void update(Tick& t, Playing& game, Id<Enemy> self);
    void draw(Canvas& c) const;

    /// Whether its shield stops what flies this way.
    [[nodiscard]] bool blocks(const BreedStats& stats, Vec2 flight) const;
    /// From 0 to 1 over the last moments before an attack, which are the player's warning.
    [[nodiscard]] float wind_up(const BreedStats& stats) const;
    /// The speed of the lunge that it is warning of, or 0.
    [[nodiscard]] float lunge_ahead(const BreedStats& stats) const;
    void set_course(const Tick& t, const Playing& game, const BreedStats& stats);
    void strike(Tick& t, Playing& game, const Attack& blow);
};

/// Nudges apart the enemies that overlap; call it on every other tick. They are not solid to each other, since a rigid
/// heap is costly to solve.
void spread_out(const Tick& t, Pool<Enemy>& enemies, Rect floor);

/// What an enemy fires. There are many, and they push nothing, so they do without a `Body`.
struct Shot {
    static constexpr int layer = layers::shots;
    static constexpr float radius = 8;

    Blended<Vec2> pos;
    Vec2 vel;

    void update(Tick& t, Playing& game, Id<Shot> self);
    void draw(Canvas& c) const;
};

/// The warning that an enemy is about to appear.
struct Portal {
    static constexpr int layer = layers::loot;

    Breed breed = Breed::drone;
    Vec2 pos;
    Timer opening;

    void update(Tick& t, Playing& game, Id<Portal> self) const;
    void draw(Canvas& c) const;
};

}  // namespace arena
