#include <algorithm>

#include <rondo/kit/particles.hpp>
#include <rondo/scene/canvas.hpp>

namespace rondo {
namespace {

bool is_over(const ParticleCloud::Burst& burst, const Clocks& now) {
    return now.since(burst.start) >= burst.style.life;
}

void draw_burst(Painter& painter, const ParticleCloud::Burst& burst, float age) {
    const ParticleStyle& style = burst.style;
    // The exact solution under drag: `travel` seconds' worth of the first speed, and gravity's share of the rest.
    const bool dragged = style.drag * age > 0.01f;
    const float travel = dragged ? (1 - math::exp(-style.drag * age)) / style.drag : age;
    const Vec2 center = burst.pos + style.gravity * (dragged ? (age - travel) / style.drag : age * age / 2);
    const float longest = style.life.seconds();
    const Color end_color = style.end_color.value_or(style.color.faded(0));

    Rng rng(burst.seed);
    for (int i = 0; i < style.count; ++i) {
        // Each takes its random numbers, dead or alive, so that the next gets the same ones in every frame.
        const float life = longest * (1 - style.variety * rng.unit());
        const float speed = style.speed * (1 - style.variety * rng.unit());
        const float heading = style.angle + style.spread * rng.range(-0.5f, 0.5f);
        const float spin = style.spin * rng.range(-1, 1);
        const Vec2 start = style.radius > 0 ? rng.in_disc(style.radius) : Vec2{};
        if (!(age < life)) continue;

        const Vec2 pos = center + start + direction(heading) * (speed * travel);
        const float size = mix(style.size, style.end_size.value_or(style.size), age / life);
        const Color color = mix(style.color, end_color, age / life);
        if (style.sprite) {
            painter.sprite(style.sprite, pos,
                           {.angle = heading + spin * age,
                            .scale = size,
                            .tint = color,
                            .layer = style.layer,
                            .blend = style.blend});
        } else {
            painter.circle(pos, size / 2, {.color = color, .layer = style.layer, .blend = style.blend});
        }
    }
}

}  // namespace

void ParticleCloud::emit(const Clocks& now, Vec2 pos, const ParticleStyle& style) {
    // The more bursts there are, the rarer the sweep, so that on average it costs each of them the same.
    const std::uint32_t seed = rng_.bits();
    if (seed % (bursts_.size() / 4 + 1) == 0) {
        std::erase_if(bursts_, [&](const Burst& burst) { return is_over(burst, now); });
    }
    bursts_.push_back({now.now(), pos, seed, style});
}

bool ParticleCloud::active(const Clocks& now) const {
    return !std::ranges::all_of(bursts_, [&](const Burst& burst) { return is_over(burst, now); });
}

void ParticleCloud::draw(Canvas& c) const { draw(c, c); }

void ParticleCloud::draw(Painter& painter, const Clocks& now) const {
    for (const Burst& burst : bursts_) {
        const float age = now.since(burst.start).seconds();
        if (age >= 0 && !is_over(burst, now)) draw_burst(painter, burst, age);
    }
}

}  // namespace rondo
