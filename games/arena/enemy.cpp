#include "arena/enemy.hpp"

#include <algorithm>

#include "arena/playing.hpp"

namespace arena {
namespace {

constexpr float warning_seconds = 0.6f;
constexpr float lunge_seconds = 0.55f;
constexpr float circling_distance = 460;

}  // namespace

void Enemy::update(Tick& t, Playing& game, Id<Enemy> self) {
    const BreedStats& stats = stats_of(t.assets, breed);
    age += t.dt;
    flash = approach(flash, 0, 7 * t.dt);
    lunging = approach(lunging, 0, t.dt);

    // They take turns to think, but one that drifts must take up each bounce at once.
    if ((t.tick + self.index) % 6 == 0 || stats.gait == Gait::drift) set_course(t, game, stats);
    if (lunging == 0) body.vel += (course - body.vel).limited(1300 * t.dt);

    // It stops turning just before an attack, so that one who has read the warning can step aside.
    if (stats.turn > 0 && lunging == 0 && wind_up(stats) < 0.6f) {
        const float off = wrap_angle((game.ship_near(body.pos) - body.pos).angle() - heading.get());
        heading.set(t, {heading.get() + approach(0.0f, off, stats.turn * degree * t.dt)});
    }

    if (stats.attacks.empty()) return;
    countdown -= t.dt * (hp < full_hp / 2 && !stats.boss.empty() ? 1.35f : 1);  // a wounded boss is quicker
    if (countdown > 0) return;
    const Attack& blow = stats.attacks[attack % stats.attacks.size()];
    strike(t, game, blow);
    if (++burst < blow.bursts) {
        countdown = blow.gap.seconds();
        return;
    }
    burst = 0;
    attack = (attack + 1) % static_cast<int>(stats.attacks.size());
    countdown = stats.attacks[attack].wait.seconds();
}

void Enemy::set_course(const Tick& t, const Playing& game, const BreedStats& stats) {
    const Vec2 prey = game.ship_near(body.pos);
    const bool hunting = game.waves.overdue(t);
    Vec2 way = game.level.way(body.pos, body.radius, prey);
    if (stats.gait == Gait::drift && !hunting) {
        way = body.vel != Vec2{} ? body.vel.normalized() : direction(quirk);
    } else if (stats.gait == Gait::circle && !hunting) {
        const float too_far = clamped((distance(body.pos, prey) - circling_distance) / 100, -1, 1);
        way = (way * too_far + way.perpendicular() * sin(quirk + age * 0.5f)).limited(1);
    }
    if (stats.weave > 0) way = way.rotated(stats.weave * degree * sin(quirk + age * 4));
    const float speed = hunting ? std::max(stats.speed, 220.0f) : stats.speed;
    course = way * speed * (1 - wind_up(stats));
}

void Enemy::strike(Tick& t, Playing& game, const Attack& blow) {
    const float aim = heading.get() + static_cast<float>(burst) * blow.twist * degree;
    if (blow.lunge > 0) {
        body.vel = direction(aim) * blow.lunge;
        lunging = lunge_seconds;
        game.sound(t, "lunge", body.pos);
    }
    for (int i = 0; i < blow.shots; ++i) {
        const float aside = (static_cast<float>(i) - static_cast<float>(blow.shots - 1) / 2) * blow.fan;
        const Vec2 along = direction(aim + aside * degree);
        game.entities.add(Shot{body.pos + along * body.radius * 0.8f, along * blow.shot_speed});
    }
    if (blow.shots > 0) game.sound(t, "volley", body.pos);
    for (int i = 0; i < blow.brood && !game.is_crowded(); ++i) {
        const Vec2 along = t.rng.direction();
        game.add_enemy(t, blow.young, body.pos + along * body.radius * 0.5f).body.vel = along * 400;
    }
    if (blow.brood > 0) game.sound(t, "brood", body.pos);
}

bool Enemy::blocks(const BreedStats& stats, Vec2 flight) const {
    return stats.shield > 0 && dot(-flight.normalized(), direction(heading.get())) > cos(stats.shield * degree / 2);
}

float Enemy::wind_up(const BreedStats& stats) const {
    return stats.attacks.empty() || burst > 0 ? 0 : clamped(1 - countdown / warning_seconds, 0, 1);
}

float Enemy::lunge_ahead(const BreedStats& stats) const {
    return wind_up(stats) > 0 ? stats.attacks[attack % stats.attacks.size()].lunge : 0;
}

void Enemy::draw(Canvas& c) const {
    const BreedStats& stats = stats_of(c.assets, breed);
    const Vec2 pos = body.at(c);
    const float warning = wind_up(stats);
    const float angle = stats.turn > 0 ? heading.at(c) : quirk + c.time().seconds() * 40 / stats.radius;
    draw_glow(c, pos, stats.radius * (3 + warning), stats.color.faded(0.25f + 0.5f * warning));
    if (!stats.boss.empty()) c.light(pos, 620, {.color = stats.color, .softness = 30});

    LineOptions streak{stats.color.faded(0.22f), stats.radius * 1.2f, layers::glow, BlendMode::additive};
    if (lunging > 0) c.line(pos, pos - body.vel * 0.1f, streak);
    if (const float reach = lunge_ahead(stats) * lunge_seconds; reach > 0) {
        streak.color = stats.color.faded(0.2f * warning);
        c.line(pos, pos + direction(angle) * reach * warning, streak);
    }

    SpriteOptions look{.angle = angle, .scale = eased(Ease::out_back, clamped(age * 4, 0, 1)) + 0.12f * flash};
    c.sprite(stats.sprite, pos, look);
    look.blend = BlendMode::additive;
    look.tint = colors::white.faded(std::max(flash * c.shared<Comfort>().flash, warning));
    if (look.tint.a > 0) c.sprite(stats.sprite, pos, look);
}

// Each looks only at the last one seen in its cell of a coarse grid. The grid shifts from tick to tick, so that all
// neighbours soon meet.
void spread_out(const Tick& t, Pool<Enemy>& enemies, Rect floor) {
    constexpr int columns = 24;
    constexpr int rows = 12;
    std::array<Body*, std::size_t{columns + 1} * (rows + 1)> last_seen{};
    const Vec2 cells_per_pixel = Vec2{columns, rows} / floor.size();
    const Vec2 shift = t.rng.point_in({0, 0, 0.99f, 0.99f});
    for (Enemy& enemy : enemies) {
        Body& one = enemy.body;
        const Vec2 cell = (floor.clamp(one.pos) - floor.min()) * cells_per_pixel + shift;
        Body* other =
            std::exchange(last_seen[static_cast<int>(cell.y) * (columns + 1) + static_cast<int>(cell.x)], &one);
        if (other == nullptr) continue;
        const float overlap = one.radius + other->radius + 6 - distance(one.pos, other->pos);
        if (overlap <= 0) continue;
        const Vec2 push = (one.pos - other->pos).normalized() * (overlap * 1200 * t.dt / (one.mass + other->mass));
        one.vel += push * other->mass;
        other->vel -= push * one.mass;
    }
}

void Shot::update(Tick& t, Playing& game, Id<Shot> self) {
    pos.set(t, pos.get() + vel * t.dt);
    if (!game.level.is_open(pos.get())) game.entities.remove(self);
}

void Shot::draw(Canvas& c) const { c.sprite("shot", pos.at(c)); }

void Portal::update(Tick& t, Playing& game, Id<Portal> self) const {
    if (!opening.done(t)) return;
    game.add_enemy(t, breed, pos);
    game.entities.remove(self);
}

void Portal::draw(Canvas& c) const {
    const BreedStats& stats = stats_of(c.assets, breed);
    const float open = opening.progress(c);
    draw_glow(c, pos, stats.radius * 3, stats.color.faded(0.5f * open));
    c.circle(pos, stats.radius * mix(3, 1.1f, open), {.color = stats.color.faded(0.2f + open), .outline = 3});
    c.sprite(
        stats.sprite, pos,
        {.angle = open * 3, .scale = 0.6f, .tint = colors::white.faded(0.5f * open), .blend = BlendMode::additive});
}

}  // namespace arena
