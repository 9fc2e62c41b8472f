#include "lantern/hero.hpp"

#include <cmath>

#include "lantern/look.hpp"

namespace lantern {
namespace {

constexpr float gravity = 760;
constexpr float jump_speed = 255;  // two and a half tiles high
constexpr float fastest_fall = 280;
constexpr Duration grace = 100_ms;

constexpr ParticleStyle puff{.sprite = "dot",
                             .count = 6,
                             .life = 350_ms,
                             .speed = 34,
                             .angle = -90_deg,
                             .spread = 170_deg,
                             .size = 1,
                             .color = mist};

AssetId pose_of(const Hero& hero) {
    if (hero.footing.on_floor) return std::abs(hero.body.vel.x) > 5 ? AssetId("run") : AssetId("idle");
    return hero.body.vel.y < 0 ? AssetId("jump") : AssetId("fall");
}

}  // namespace

Intent Intent::of(const Input& input) {
    const Vec2 stick = input.axis("move");
    // Scaled up, so that a diagonal runs at full speed.
    return {clamped(stick.x * 1.5f, -1, 1), input.pressed("jump"), input.down("jump"), stick.y > 0.7f};
}

void Hero::stand_at(const MapObject& object) {
    body.place(object.bounds().at(feet) - Vec2{0, body.size.y / 2});
    footing.on_floor = true;
}

void Hero::update(Tick& t, Intent intent, const Colliders& solids) {
    if (intent.run != 0) facing = intent.run < 0 ? -1 : 1;
    body.vel.x = approach(body.vel.x, intent.run * run_speed, (footing.on_floor ? 1100.0f : 800.0f) * t.dt);

    const bool drop = intent.jump && intent.descend && footing.on_floor;
    if (footing.on_floor) coyote = t.after(grace);
    if (intent.jump && !drop) wish = t.after(grace);
    if (!wish.done(t) && !coyote.done(t)) {
        bounce(jump_speed);
        jumping = true;
        dust.emit(t, sole(), puff);
        t.play("sfx/jump", {.pitch = t.rng.range(0.95f, 1.05f)});
    }
    const bool cut_short = jumping && !intent.rise && body.vel.y < 0;
    body.vel.y = approach(body.vel.y, fastest_fall, gravity * (cut_short ? 2.5f : 1) * t.dt);

    const bool falling_fast = body.vel.y > 150;
    footing = move_and_slide(t, body, solids, {.drop = drop});
    if (footing.on_floor && falling_fast) {
        dust.emit(t, sole(), puff);
        t.play("sfx/land");
    }

    look.play(t, pose_of(*this));
    if (look.tag() == AssetId("run") && (look.reached(t, 0) || look.reached(t, 3))) {
        t.play("sfx/step", {.pitch = t.rng.range(0.8f, 1.2f)});
    }
}

void Hero::bounce(float speed) {
    body.vel.y = -speed;
    footing.on_floor = jumping = false;
    coyote = wish = {};
}

void Hero::draw(Canvas& c) const {
    // A box rests on a slope by its corner, so her feet are drawn that much lower.
    const Vec2 slope = footing.floor_normal;
    const float sink = footing.on_floor && slope.y < 0 ? std::abs(slope.x / slope.y) * body.size.x / 2 : 0;
    const Vec2 ground = body.bounds(c).at(feet) + Vec2{0, std::round(sink)};
    dust.draw(c);
    c.sprite(hurt ? AssetId("hero#12") : look.frame(c), ground, {.flip_x = facing < 0, .origin = feet});

    const Flame flame = c.shared<Journey>().flame;
    const Vec2 lantern = ground + Vec2{facing * 8, footing.on_floor && look.index(c) % 3 != 1 ? -6.0f : -7.0f};
    if (flame == Flame::none) {
        c.sprite("lantern#0", lantern);
    } else {
        c.sprite("lantern#1", lantern, {.layer = layers::golden});
        draw_glow(c, lantern, flame == Flame::whole ? 150 : 105);
    }
}

}  // namespace lantern
