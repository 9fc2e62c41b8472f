#include "arena/playing.hpp"

namespace arena {

void Playing::bring_in(Tick& t, Squad squad) {
    const BreedStats& stats = stats_of(t.assets, squad.breed);
    const MapObjects gates = t.data<TileMap>(level.map).objects("Gate");
    const auto safety = [&](Vec2 gate) { return distance(gate, ship_near(gate)); };

    // The farthest of three gates, so that few enemies appear on top of a player.
    Vec2 gate = t.rng.pick(gates).pos;
    for (int i = 0; i < 2; ++i) {
        if (const Vec2 other = t.rng.pick(gates).pos; safety(other) > safety(gate)) gate = other;
    }
    const Rect room = level.floor.grown(-stats.radius - 4);
    const Duration warning = stats.boss.empty() ? 900_ms : 2200_ms;
    for (int i = 0; i < squad.count; ++i) {
        entities.add(Portal{squad.breed, room.clamp(gate + t.rng.in_disc(80)), t.after(warning + 50_ms * i)});
    }
    sound(t, stats.boss.empty() ? AssetId("portal") : AssetId("alarm"), gate);
    if (stats.boss.empty() || mode == Mode::demo) return;
    banner = {stats.boss, "is coming", stats.color, t.after(warning, Clock::unscaled)};
    t.play_music("music/boss", {.fade = 1_s});
}

Enemy& Playing::add_enemy(Tick& t, Breed breed, Vec2 pos) {
    const BreedStats& stats = stats_of(t.assets, breed);
    const float first_wait = stats.attacks.empty() ? 0 : stats.attacks[0].wait.seconds();
    const Id<Enemy> id = entities.add(Enemy{.body = {.pos = pos,
                                                     .radius = stats.radius,
                                                     .layer = sides::enemy,
                                                     .mask = sides::ship | sides::bullet | sides::wall,
                                                     .mass = stats.radius * stats.radius / 600,
                                                     .restitution = stats.gait == Gait::drift ? 1.0f : 0.0f},
                                            .hp = stats.hp * waves.toughness,
                                            .full_hp = stats.hp * waves.toughness,
                                            .quirk = t.rng.angle(),
                                            .countdown = first_wait * t.rng.range(0.6f, 1.3f),
                                            .heading = Angle{(ship_near(pos) - pos).angle()},
                                            .last_shock = shocks,
                                            .breed = breed});
    return *entities.find(id);
}

void Playing::collide(Tick& t) {
    if (t.tick % 2 == 0) spread_out(t, entities.pool<Enemy>(), level.floor);
    const ContactView hits = contacts.step(t, entities, level.walls);

    // `began`, so that a bullet on its way through an enemy hurts it once.
    hits.began<Bullet, Enemy>([&](Bullet& bullet, Enemy& enemy, auto hit) {
        const bool blocked = enemy.blocks(stats_of(t.assets, enemy.breed), bullet.body.vel) &&
                             t.data<Weapons>("weapons").at(bullet.weapon).pierce == 0;
        if (blocked || bullet.pierce-- == 0) entities.remove(hit.a);
        if (enemy.flash < 0.5f) {
            sparks.emit(t, hit.point, spray(blocked ? colors::white : bullet.color, -bullet.body.vel));
            sound(t, blocked ? AssetId("block") : AssetId("hit"), hit.point);
        }
        if (blocked) return;
        enemy.body.vel += bullet.body.vel.normalized() * (50 * bullet.damage / enemy.body.mass);
        damage(t, hit.b, bullet.damage);
    });
    hits.each<Bullet>(level.walls, [&](const Body& /*wall*/, const Bullet& bullet, auto hit) {
        entities.remove(hit.b);
        sparks.emit(t, hit.point, spray(bullet.color.faded(0.6f), -hit.normal));
    });
    hits.each<Ship, Enemy>([&](Ship& ship, const Enemy& /*enemy*/, auto hit) {
        if (!ship.can_be_hurt(t)) return;
        damage(t, hit.b, 4);
        hurt(t, ship);
    });
    for (Ship& ship : entities.pool<Ship>()) {
        for (const Shot& shot : entities.pool<Shot>()) {
            const float reach = Shot::radius + ship.body.radius;
            if ((shot.pos.get() - ship.body.pos).length_squared() < reach * reach && ship.can_be_hurt(t)) hurt(t, ship);
        }
    }
}

void Playing::damage(Tick& t, Id<Enemy> id, float amount) {
    Enemy& enemy = *entities.find(id);
    enemy.flash = 1;
    enemy.hp -= amount;
    if (enemy.hp > 0) return;

    entities.remove(id);
    const BreedStats& stats = stats_of(t.assets, enemy.breed);
    const Vec2 pos = enemy.body.pos;
    const int points = stats.points * multiplier();
    score += points;
    kills += 1;
    for (int i = 0; i < stats.gems; ++i) entities.add(Gem{pos, t.rng.in_disc(120 + 6 * stats.radius)});
    if (stats.last_gasp) enemy.strike(t, *this, *stats.last_gasp);
    explode(t, pos, stats.radius, stats.color, stats.points >= 50 ? points : 0);
    if (stats.boss.empty()) {
        if (stats.radius > 35) jolt(t, 3, colors::clear, 30_ms);
        return sound(t, stats.radius > 35 ? AssetId("blast") : AssetId("burst"), pos, stats.radius < 20 ? 1.5f : 1);
    }

    // A boss takes its escort with it, and leaves a life and a bomb.
    waves.waiting.clear();
    if (!over) loadout.add({.lives = 1, .bombs = 1});
    entities.add(Shock{++shocks, pos, stats.color, 1000, t.tween(0, 2200, 1200_ms), t.after(1200_ms)});
    jolt(t, 12, colors::white, 220_ms);
    sound(t, "boss_down", pos);
}

void Playing::hurt(Tick& t, Ship& ship) {
    if (over) return;
    const Vec2 pos = ship.body.pos;
    ship.shield = t.after(2200_ms);
    explode(t, pos, 50, ship.color());
    entities.add(Shock{++shocks, pos, ship.color(), 0, t.tween(0, 420, 400_ms, Ease::out_quad), t.after(400_ms)});
    if (mode == Mode::demo) return;

    gems /= 2;
    loadout.lives -= 1;
    jolt(t, 9, palette::danger, 110_ms);
    t.rumble(0.8f, 250_ms, ship.player);
    if (loadout.lives > 0) return sound(t, "hurt", pos);

    for (const Ship& each : entities.pool<Ship>()) explode(t, each.body.pos, 110, each.color());
    entities.pool<Ship>().clear();
    finish(t, false, pos);
}

void Playing::drop_bomb(Tick& t, const Ship& ship) {
    if (loadout.bombs == 0 || waves.cleared) return sound(t, "empty", ship.body.pos);
    loadout.bombs -= 1;
    const float power = 20 * waves.toughness;
    entities.add(Shock{++shocks, ship.body.pos, ship.color(), power, t.tween(60, 1000, 700_ms, Ease::out_quad),
                       t.after(700_ms)});
    jolt(t, 8, ship.color(), 60_ms);
    sound(t, "bomb", ship.body.pos);
    if (mode != Mode::demo) t.rumble(0.6f, 400_ms, ship.player);
}

void Playing::take_gem(Tick& t, Vec2 pos) {
    gems += 1;
    const int towards_next = gems % gems_per_step;
    if (towards_next > 0) return sound(t, "gem", pos, 1 + static_cast<float>(towards_next) / gems_per_step);
    bump = t.tween(1.6f, 1, 300_ms, Ease::out_cubic);
    sound(t, "multiplier", pos);
}

}  // namespace arena
