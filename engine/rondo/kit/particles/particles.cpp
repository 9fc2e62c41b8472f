#include <algorithm>

#include <rondo/draw/canvas.hpp>
#include <rondo/kit/particles/particles.hpp>

namespace rondo {
namespace {

bool is_over(const detail::ParticleBurst& burst, const Clocks& now) { return now.since(burst.start) >= burst.life; }

void draw_burst(Painter& painter, const detail::ParticleBurst& burst, float age) {
    // The exact solution under drag: `travel` seconds' worth of the first speed, and gravity's share of the rest.
    const bool dragged = burst.drag * age > 0.01f;
    const float travel = dragged ? (1 - math::exp(-burst.drag * age)) / burst.drag : age;
    const Vec2 center = burst.pos + burst.gravity * (dragged ? (age - travel) / burst.drag : age * age / 2);
    const float longest = burst.life.seconds();
    const std::optional<int> layer = burst.has_layer ? std::optional(burst.layer) : std::nullopt;

    Rng rng(burst.seed);
    for (int i = 0; i < burst.count; ++i) {
        // Each takes its random numbers, dead or alive, so that the next gets the same ones in every frame.
        const float life = longest * (1 - burst.variety * rng.unit());
        const float speed = burst.speed * (1 - burst.variety * rng.unit());
        const float heading = burst.angle + burst.spread * rng.range(-0.5f, 0.5f);
        const float spin = burst.spin * rng.range(-1, 1);
        const Vec2 start = burst.radius > 0 ? rng.in_disc(burst.radius) : Vec2{};
        if (!(age < life)) continue;

        const Vec2 pos = center + start + direction(heading) * (speed * travel);
        const float size = mix(burst.size, burst.end_size, age / life);
        const Color color = mix(burst.color, burst.end_color, age / life);
        if (burst.sprite) {
            painter.sprite(
                burst.sprite, pos,
                {.angle = heading + spin * age, .scale = size, .tint = color, .layer = layer, .blend = burst.blend});
        } else {
            painter.circle(pos, size / 2, {.color = color, .layer = layer, .blend = burst.blend});
        }
    }
}

}  // namespace

void ParticleCloud::emit(const Clocks& now, Vec2 pos, const ParticleStyle& style) {
    // The more bursts there are, the rarer the sweep, so that on average it costs each of them the same.
    const std::uint32_t seed = rng_.bits();
    if (seed % (bursts_.size() / 4 + 1) == 0) {
        std::erase_if(bursts_, [&](const detail::ParticleBurst& burst) { return is_over(burst, now); });
    }
    bursts_.push_back({.start = now.now(),
                       .sprite = style.sprite,
                       .life = style.life,
                       .pos = pos,
                       .gravity = style.gravity,
                       .seed = seed,
                       .count = style.count,
                       .speed = style.speed,
                       .variety = style.variety,
                       .angle = style.angle,
                       .spread = style.spread,
                       .radius = style.radius,
                       .drag = style.drag,
                       .spin = style.spin,
                       .size = style.size,
                       .end_size = style.end_size.value_or(style.size),
                       .color = style.color,
                       .end_color = style.end_color.value_or(style.color.faded(0)),
                       .layer = style.layer.value_or(0),
                       .has_layer = style.layer.has_value(),
                       .blend = style.blend});
}

bool ParticleCloud::active(const Clocks& now) const {
    return !std::ranges::all_of(bursts_, [&](const detail::ParticleBurst& burst) { return is_over(burst, now); });
}

void ParticleCloud::draw(Canvas& c) const { draw(c, c); }

void ParticleCloud::draw(Painter& painter, const Clocks& now) const {
    for (const detail::ParticleBurst& burst : bursts_) {
        const float age = now.since(burst.start).seconds();
        if (age >= 0 && !is_over(burst, now)) draw_burst(painter, burst, age);
    }
}

}  // namespace rondo
