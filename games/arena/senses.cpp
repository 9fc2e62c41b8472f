#include <limits>

#include "arena/playing.hpp"

namespace arena {

Vec2 Playing::ship_near(Vec2 pos) const {
    Vec2 nearest = focus;
    float least = std::numeric_limits<float>::max();
    for (const Ship& ship : entities.pool<Ship>()) {
        const float gap = (ship.body.pos - pos).length_squared();
        if (gap >= least) continue;
        least = gap;
        nearest = ship.body.pos;
    }
    return nearest;
}

Id<Enemy> Playing::enemy_near(Vec2 pos) const {
    Id<Enemy> nearest;
    float least = std::numeric_limits<float>::max();
    entities.pool<Enemy>().each([&](const Enemy& enemy, Id<Enemy> id) {
        const float gap = (enemy.body.pos - pos).length_squared();
        if (gap >= least) return;
        least = gap;
        nearest = id;
    });
    return nearest;
}

// A little out of tune each time, so that a sound that is heard ten times a second does not drill.
void Playing::sound(Tick& t, AssetId name, Vec2 pos, float pitch) const {
    if (mode != Mode::demo) t.play(name, {.pitch = pitch * t.rng.range(0.97f, 1.03f), .position = pos, .cap = 4});
}

void Playing::explode(Tick& t, Vec2 pos, float radius, Color color, int points) {
    sparks.emit(t, pos, explosion(color, radius));
    entities.add(Flash{pos, radius * 3, color, t.after(seconds(0.35f + radius / 120)), points});
}

// A blow that is felt: the camera shakes, the screen flares, and time stops for a moment.
void Playing::jolt(Tick& t, float strength, Color color, Duration freeze) {
    if (mode == Mode::demo || over) return;
    rig.shake(t, strength, 400_ms);
    t.set_time_scale(0, freeze);
    if (color.a > 0)
        glare = t.tween(color.faded(0.3f), color.faded(0), 350_ms, Ease::out_quad, {.clock = Clock::unscaled});
}

// The whole arena is always in sight.
void Playing::aim_camera(Tick& t) {
    const Vec2 middle = level.floor.center();
    rig.zoom = art_scale * mix(1, 1.6f, close_up.at(t));
    rig.half_life = {};
    rig.follow(t, mix(middle, focus, 0.55f * close_up.at(t)));
    t.listener().position = middle;
    t.listener().full_range = 1400;
}

}  // namespace arena
