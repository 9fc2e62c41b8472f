#pragma once

#include "arena/choosing.hpp"
#include "arena/effects.hpp"
#include "arena/enemy.hpp"
#include "arena/loot.hpp"
#include "arena/menus.hpp"
#include "arena/ship.hpp"
#include "arena/waves.hpp"

namespace arena {

/// Words across the arena, for a moment.
struct Banner {
    std::string heading;
    std::string detail;
    Color color;
    Timer life;
};

/// The game itself. A default one is the bot's demonstration, and opens the title over itself.
struct Playing {
    static constexpr int saved_version = 1;
    static constexpr int gems_per_step = 12;  ///< Of the multiplier.

    struct Cleared {};
    struct End {
        bool won = false;
    };

    Mode mode = Mode::demo;
    int players = 1;

    Level level;
    Entities<Portal, Crate, Gem, Enemy, Ship, Bullet, Shot, Shock, Flash> entities;
    Contacts contacts;
    Events<Cleared, End> events;
    Waves waves;

    Loadout loadout{.lives = 3, .bombs = 2};  ///< The players share it.
    std::vector<int> upgrades;                ///< The rows that have been taken.
    std::int64_t score = 0;
    int gems = 0;
    int kills = 0;
    int shocks = 0;
    bool over = false;
    std::uint64_t first_tick = 0;  ///< Where its recording begins.

    bool online = false;  ///< Once it is, it is never saved, and its ships follow the roster.
    ParticleCloud sparks;
    CameraRig rig{.zoom = art_scale};
    Vec2 focus;  ///< What the camera closes in on at the end.
    Tween<float> close_up{0};
    Tween<Color> glare{colors::clear};
    Tween<float> bump{1};  ///< The size of the multiplier.
    Banner banner;

    // The flow of a game: playing.cpp.
    void load(Tick& t);
    void update(Tick& t);
    void draw(Canvas& c) const;
    void destroy(Tick& t) const;
    void on(Tick& t, Cleared cleared);
    void on(Tick& t, End end);
    void on(Tick& t, Choosing::Result choice);
    void on(Tick& t, Paused::Result leaving);
    void follow_roster(Tick& t);
    void start_wave(Tick& t);
    void run_wave(Tick& t);
    void finish(Tick& t, bool won, Vec2 where);
    void migrate(const SavedFields& old);

    // Its rules: combat.cpp.
    void bring_in(Tick& t, Squad squad);
    Enemy& add_enemy(Tick& t, Breed breed, Vec2 pos);
    void collide(Tick& t);
    void damage(Tick& t, Id<Enemy> id, float amount);
    void hurt(Tick& t, Ship& ship);
    void drop_bomb(Tick& t, const Ship& ship);
    void take_gem(Tick& t, Vec2 pos);

    // What it tells its entities, and how they make themselves felt: senses.cpp.
    [[nodiscard]] int multiplier() const { return 1 + gems / gems_per_step; }
    [[nodiscard]] int enemies_alive() const { return entities.pool<Enemy>().size() + entities.pool<Portal>().size(); }
    [[nodiscard]] bool is_crowded() const { return enemies_alive() >= 120; }
    [[nodiscard]] Vec2 ship_near(Vec2 pos) const;
    [[nodiscard]] Id<Enemy> enemy_near(Vec2 pos) const;
    void sound(Tick& t, AssetId name, Vec2 pos, float pitch = 1) const;
    void explode(Tick& t, Vec2 pos, float radius, Color color, int points = 0);
    void jolt(Tick& t, float strength, Color color, Duration freeze);
    void aim_camera(Tick& t);
};

/// Whether a player has the helm, with no menu over the arena.
[[nodiscard]] bool is_flying(const Simulation& game);

/// How far to turn the sticks and keys, so that they point as the arena is seen. A tick gets the arena's directions.
[[nodiscard]] float axis_angle(const Simulation& game, Rect view);

/// The score, the wave, the lives and all else that lies over the arena.
void draw_hud(Canvas& c, const Playing& game);

}  // namespace arena
