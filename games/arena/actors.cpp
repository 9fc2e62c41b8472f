#include "arena/actors.hpp"

#include "arena/playing.hpp"

namespace arena {
namespace {

constexpr Duration wind_up = 450_ms;  // a dart stands still for this long before it leaps

const BreedStats& stats_of(const Catalog& assets, Breed breed) { return assets.data<Breeds>("breeds").at(breed); }

}  // namespace

void Ship::steer(Tick& t, Playing& game) {
    const Vec2 move = t.input.axis("move");
    const Vec2 stick = t.input.axis("aim");
    body.vel = approach(body.vel, move * top_speed, 1500 * t.dt);

    if (t.input.pointer.moved) aims_at_pointer = true;
    if (stick != Vec2{}) aims_at_pointer = false;
    const Vec2 aim = aims_at_pointer ? t.input.pointer.pos - body.pos : stick != Vec2{} ? stick : move;
    if (aim != Vec2{}) heading.set(t, {aim.angle()});

    if ((t.input.down("fire") || t.input.down("aim")) && reload.done(t)) {
        reload = t.after(110_ms);
        const Vec2 along = direction(heading.get() + t.rng.range(-2_deg, 2_deg));
        game.entities.add(Bullet{{.pos = body.pos + along * 4,
                                  .vel = along * Bullet::speed,
                                  .radius = 2.5f,
                                  .sensor = true,
                                  .layer = sides::bullet,
                                  .mask = sides::enemy | sides::wall}});
        t.play("shot", {.gain = 0.35f, .pitch = t.rng.range(0.95f, 1.05f), .position = body.pos});
    }
}

void Ship::draw(Canvas& c) const {
    const Vec2 pos = body.at(c);
    const float angle = heading.at(c);
    draw_glow(c, pos, 36, palette::ship.faded(0.4f));
    draw_glow(c, pos - body.vel * 0.06f, 12, palette::ship.faded(body.vel.length() / top_speed));
    c.sprite("ship", pos, {.angle = angle, .scale = art_scale});
    if (!shield.done(c)) c.circle(pos, 15, {.color = palette::ship.faded(1 - shield.progress(c)), .outline = 1.5f});
}

void Bullet::draw(Canvas& c) const {
    draw_glow(c, body.at(c), 12, palette::gold.faded(0.4f));
    c.sprite("bullet", body.at(c), {.angle = body.vel.angle(), .scale = art_scale, .blend = BlendMode::additive});
}

void Enemy::update(Tick& t, const Playing& game) {
    const BreedStats& stats = stats_of(t.assets, breed);
    const Vec2 to_ship = (game.ship.body.pos - body.pos).normalized();
    sway += 3 * t.dt;

    const bool winding_up = stats.lunge > 0 && lunge.remaining(t) < wind_up;
    const Vec2 wanted = winding_up ? Vec2{} : to_ship.rotated(0.5f * sin(sway)) * stats.speed;
    body.vel = approach(body.vel, wanted, 320 * t.dt);
    if (stats.lunge > 0 && lunge.fired(t)) {
        body.vel = to_ship * stats.lunge;
        t.play("lunge", {.gain = 0.3f, .position = body.pos});
    }
    heading.set(t, {stats.lunge > 0 ? to_ship.angle() : wrap_angle(sway / 2)});
}

void Enemy::draw(Canvas& c) const {
    const BreedStats& stats = stats_of(c.assets, breed);
    const float warning = stats.lunge > 0 ? clamped(1 - lunge.remaining(c) / wind_up, 0, 1) : 0;
    const float bright = clamped(flash.at(c) + warning, 0, 1);
    const Color color = mix(stats.color, colors::white, bright);
    draw_glow(c, body.at(c), stats.radius * 3.5f, color.faded(0.35f + 0.4f * bright));
    c.sprite(stats.sprite, body.at(c),
             {.angle = heading.at(c), .scale = art_scale * (1 + 0.2f * bright), .tint = color});
}

void Portal::update(Tick& t, Playing& game, Id<Portal> self) const {
    if (!opening.done(t)) return;
    game.add_enemy(t, breed, pos);
    game.entities.remove(self);
}

void Portal::draw(Canvas& c) const {
    const BreedStats& stats = stats_of(c.assets, breed);
    const float open = opening.progress(c);
    draw_glow(c, pos, stats.radius * 3, stats.color.faded(0.5f * open));
    c.circle(pos, stats.radius * mix(2.6f, 1, open), {.color = stats.color.faded(open), .outline = 1.2f});
}

void Spark::update(Tick& t, Playing& game, Id<Spark> self) const {
    if (life.done(t)) game.entities.remove(self);
}

void Spark::draw(Canvas& c) const {
    const float age = life.at(c);
    const Vec2 head = from + reach * age;
    c.line(head - reach * (0.3f * age * (1 - age)), head,
           {.color = color.faded(2 - 2 * age), .width = 1.6f, .blend = BlendMode::additive});
}

}  // namespace arena
