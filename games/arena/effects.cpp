#include "arena/effects.hpp"

#include "arena/playing.hpp"

namespace arena {

void Shock::update(Tick& t, Playing& game, Id<Shock> self) const {
    const float reach = radius.at(t);
    game.entities.pool<Shot>().remove_if([&](const Shot& shot) { return distance(shot.pos.get(), pos) < reach; });
    game.entities.pool<Enemy>().each([&](Enemy& enemy, Id<Enemy> id) {
        if (enemy.last_shock >= serial || distance(enemy.body.pos, pos) > reach + enemy.body.radius) return;
        enemy.last_shock = serial;
        enemy.body.vel = (enemy.body.pos - pos).normalized() * 900 / std::max(1.0f, enemy.body.mass / 3);
        if (damage > 0) game.damage(t, id, damage);
    });
    if (life.done(t)) game.entities.remove(self);
}

void Shock::draw(Canvas& c) const {
    const float reach = radius.at(c);
    const Color fading = color.faded(1 - life.progress(c));
    c.light(pos, reach * 1.5f + 1, {.color = fading.faded(c.shared<Comfort>().flash), .softness = 30});
    for (const float width : {90.0f, 40.0f, 16.0f}) {
        c.circle(pos, reach, {.color = fading.faded(0.2f), .outline = width, .blend = BlendMode::additive});
    }
    c.circle(pos, reach, {.color = fading, .outline = 6, .blend = BlendMode::additive});
}

void Flash::update(Tick& t, Playing& game, Id<Flash> self) const {
    if (life.done(t)) game.entities.remove(self);
}

void Flash::draw(Canvas& c) const {
    const float age = life.progress(c);
    const float heat = (1 - age) * (1 - age);
    const Color glare = color.faded(heat * mix(0.3f, 1, c.shared<Comfort>().flash));
    c.light(pos, radius * 4, {.color = glare, .shadows = false});
    draw_glow(c, pos, radius * 1.6f, glare);
    c.circle(pos, radius * eased(Ease::out_quart, age),
             {.color = color.faded(heat), .outline = 1 + 7 * heat, .blend = BlendMode::additive});
    if (points == 0) return;
    const TextOptions style{.size = 20 + radius / 16,
                            .color = palette::gold.faded(clamped(3 - 3 * age, 0, 1)),
                            .align = TextAlign::center,
                            .anchor = TextAnchor::middle,
                            .layer = layers::words};
    const auto level = c.transform(pos, {.angle = turn_in(c.view)});
    c.text({0, -40 * age}, with_commas(points), style);
}

ParticleStyle explosion(Color color, float radius) {
    return {.sprite = "spark",
            .count = static_cast<int>(radius * 1.3f),
            .life = seconds(0.45f + radius / 120),
            .speed = 500 + radius * 12,
            .variety = 0.8f,
            .drag = 4,
            .size = 1.2f,
            .end_size = 0.3f,
            .color = mix(color, colors::white, 0.3f),
            .end_color = color.faded(0.3f),
            .blend = BlendMode::additive,
            .layer = layers::sparks};
}

ParticleStyle spray(Color color, Vec2 along) {
    return {.sprite = "spark",
            .count = 5,
            .life = 220_ms,
            .speed = 560,
            .angle = along.angle(),
            .spread = 110_deg,
            .drag = 5,
            .size = 0.7f,
            .color = color,
            .blend = BlendMode::additive,
            .layer = layers::sparks};
}

}  // namespace arena
