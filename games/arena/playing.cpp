#include "arena/playing.hpp"

#include "arena/screens.hpp"

template struct rondo::CompiledScene<arena::Playing>;

namespace arena {

void Playing::load(Tick& t) {
    const Level& level = t.data<Level>("level");
    if (const auto usable = check_tables(t.data<Breeds>("breeds"), t.data<Waves>("waves"), level); !usable)
        exit_with(usable.error());

    const Rect floor = level.floor;
    const Rect outer = floor.grown(100);
    walls = {Body::wall(Rect::between(outer.min(), {outer.max().x, floor.y})),
             Body::wall(Rect::between({outer.x, floor.max().y}, outer.max())),
             Body::wall(Rect::between(outer.min(), {floor.x, outer.max().y})),
             Body::wall(Rect::between({floor.max().x, outer.y}, outer.max()))};
    for (const Level::Pillar& pillar : level.pillars) {
        walls.push_back({.pos = pillar.at, .radius = pillar.radius, .kind = BodyKind::fixed});
    }
    for (Body& wall : walls) wall.layer = sides::wall;

    ship.body.place(level.start);
    events.send(t, 300_ms, NextWave{});
}

// A game that is given up, or whose window is closed, counts too.
void Playing::destroy(Tick& t) const { t.shared<Records>().enter(score); }

void Playing::update(Tick& t) {
    if (t.input.pressed("pause") && lives > 0) t.push(Paused{});
    if (lives > 0) ship.steer(t, *this);
    collide(t);
    jolt.set(t, t.rng.in_disc(shake.at(t)));

    const bool cleared = entities.pool<Enemy>().empty() && entities.pool<Portal>().empty();
    if (cleared && lives > 0 && !events.pending<Arrival>() && !events.pending<NextWave>()) {
        events.send(t, 800_ms, NextWave{});
    }
}

void Playing::on(Tick& t, NextWave /*next*/) {
    const Waves& waves = t.data<Waves>("waves");
    const int last = static_cast<int>(waves.size()) - 1;
    const int repeats = wave > last ? wave - last : 0;
    std::vector<Breed> comers;
    for (const auto& [breed, count] : waves.at(wave - repeats))
        comers.insert(comers.end(), count + count * repeats / 3, breed);
    t.rng.shuffle(comers);

    // A wave arrives over the same few seconds however large it is, so later ones come thicker.
    const Duration spacing = 7_s / static_cast<double>(comers.size() + 8);
    for (Duration delay = 600_ms; const Breed breed : comers) events.send(t, delay += spacing, Arrival{breed});
    wave += 1;
    banner = t.tween(1, 0, 600_ms, Ease::in_quad, {.delay = 1_s});
    t.play("wave", {.gain = 0.5f});
}

void Playing::on(Tick& t, Arrival arrival) {
    // The farther of two gates, so that few enemies appear on top of the player.
    const std::vector<Vec2>& gates = t.data<Level>("level").gates;
    const Vec2 one = t.rng.pick(gates);
    const Vec2 other = t.rng.pick(gates);
    const Vec2 gate = distance(one, ship.body.pos) > distance(other, ship.body.pos) ? one : other;
    entities.add(Portal{arrival.breed, gate + t.rng.in_disc(10), t.after(700_ms)});
}

void Playing::on(Tick& t, End /*end*/) const {
    t.emit(Outcome{score, wave});
    t.push(GameOver{.outcome = {score, wave}, .is_record = t.shared<Records>().enter(score)});
}

void Playing::add_enemy(Tick& t, Breed breed, Vec2 pos) {
    const BreedStats& stats = t.data<Breeds>("breeds").at(breed);
    entities.add(Enemy{.breed = breed,
                       .body = {.pos = pos, .radius = stats.radius, .layer = sides::enemy, .mass = stats.radius / 8},
                       .hp = stats.hp,
                       .sway = t.rng.angle(),
                       .lunge = t.every(seconds(t.rng.range(1.8f, 2.8f)))});
}

void Playing::collide(Tick& t) {
    const ContactView hits = contacts.step(t, ship, entities, walls);
    hits.each<Bullet, Enemy>([&](const Bullet& bullet, Enemy& enemy, auto hit) {
        entities.remove(hit.a);
        if (--enemy.hp == 0) return kill(t, hit.b);
        enemy.body.vel += bullet.body.vel * (0.12f / enemy.body.mass);
        enemy.flash = t.tween(1, 0, 150_ms);
        burst(t, hit.point, palette::gold, 3, 18);
        t.play("hit", {.gain = 0.35f, .position = hit.point});
    });
    hits.each<Bullet>(walls, [&](const Body& /*wall*/, const Bullet& /*bullet*/, auto hit) {
        entities.remove(hit.b);
        burst(t, hit.point, palette::faint, 3, 14);
    });
    hits.each<Enemy>(ship, [&](const Ship& /*ship*/, const Enemy& /*enemy*/, auto hit) {
        if (!ship.shield.done(t)) return;
        kill(t, hit.b);
        hurt_ship(t);
    });
}

void Playing::kill(Tick& t, Id<Enemy> id) {
    const Enemy& enemy = *entities.find(id);
    const BreedStats& stats = t.data<Breeds>("breeds").at(enemy.breed);
    entities.remove(id);
    score += stats.points;
    burst(t, enemy.body.pos, stats.color, static_cast<int>(stats.radius * 2), stats.radius * 6);
    t.play("burst", {.gain = 0.6f, .pitch = 8 / stats.radius, .position = enemy.body.pos});
    for (int i = 0; i < stats.mites; ++i) add_enemy(t, Breed::mite, enemy.body.pos + t.rng.in_disc(stats.radius / 2));
    if (stats.mites > 0) shake = t.tween(3, 0, 250_ms);
}

void Playing::hurt_ship(Tick& t) {
    lives -= 1;
    ship.shield = t.after(1500_ms);
    shake = t.tween(7, 0, 400_ms);
    burst(t, ship.body.pos, palette::ship, lives > 0 ? 24 : 90, lives > 0 ? 70 : 170);
    t.rumble(0.8f, 250_ms);
    t.play(lives > 0 ? AssetId("hurt") : AssetId("death"), {.position = ship.body.pos, .priority = 1});
    if (lives > 0) return t.set_time_scale(0, 70_ms);

    ship.body.vel = {};
    ship.body.mask = 0;
    t.set_time_scale(0.3f);
    events.send(t, 1200_ms, End{}, Clock::unscaled);
}

void Playing::burst(Tick& t, Vec2 pos, Color color, int count, float reach) {
    for (int i = 0; i < count; ++i) {
        entities.add(
            Spark{pos, t.rng.in_disc(reach), color, t.tween(0, 1, seconds(t.rng.range(0.3f, 0.7f)), Ease::out_quad)});
    }
}

void Playing::draw(Canvas& c) const {
    const Level& level = c.assets.data<Level>("level");
    c.camera({.center = c.view.center() + jolt.at(c)});
    draw_floor(c, level.floor);
    for (const Level::Pillar& pillar : level.pillars) {
        draw_glow(c, pillar.at, pillar.radius * 2.4f, rgb(0x3D5BD9).faded(0.5f));
        c.sprite("pillar", pillar.at, {.size = Vec2{2.2f, 2.2f} * pillar.radius});
    }
    if (lives > 0) ship.draw(c);
    draw_hud(c);
}

void Playing::draw_hud(Canvas& c) const {
    c.hud();
    const float y = 14;
    c.text({12, y}, {.size = 13, .anchor = TextAnchor::middle}, "Score {}", score);
    if (wave > 0) draw_line(c, y, 13, palette::faint, format_text("Wave {}", wave));
    for (int life = 0; life < lives; ++life) {
        c.sprite("ship", {c.view.w - 20 - 18 * static_cast<float>(life), y},
                 {.angle = -90_deg, .scale = art_scale * 0.75f});
    }
    if (banner.at(c) > 0) draw_line(c, 90, 30, palette::gold.faded(banner.at(c)), format_text("WAVE {}", wave));
}

}  // namespace arena
