// A game's object model is its own affair. This one keeps its sparks in an EnTT registry.
#include <entt/entity/registry.hpp>

#include <rondo/rondo.hpp>
using namespace rondo;

// Rondo's values serve as components.
struct Position {
    Blended<Vec2> value;
};
struct Velocity {
    Vec2 value;
};
struct Glow {
    Color color;
    Timer life;
};

struct Fountain {
    // The engine cannot see into it, so this game runs headless and repeats itself, but cannot be copied or saved
    // whole.
    Unmanaged<entt::registry> registry;
    Vec2 spout{320, 320};
    std::uint64_t digest = 0;  // brings the registry into the game's hash

    void update(Tick& t) {
        if (t.input.pointer.down) spout = t.input.pointer.pos;
        for (int i = 0; i < 6; ++i) {
            const entt::entity spark = registry->create();
            registry->emplace<Position>(spark, spout);
            registry->emplace<Velocity>(spark, Vec2{0, -350} + t.rng.in_disc(100));
            registry->emplace<Glow>(spark, mix(rgb(0xFF5A2E), rgb(0xFFD166), t.rng.unit()), t.after(2_s));
        }
        registry->view<Position, Velocity>().each([&](Position& position, Velocity& velocity) {
            velocity.value.y += 350 * t.dt;
            position.value.set(t, position.value.get() + velocity.value * t.dt);
            digest = digest * 31 + hash_of(position);
        });
        registry->view<Glow>().each([&](entt::entity spark, const Glow& glow) {
            if (glow.life.done(t)) registry->destroy(spark);
        });
    }
    void draw(Canvas& c) const {
        registry->view<Position, Glow>().each([&](const Position& position, const Glow& glow) {
            c.circle(position.value.at(c), 3,
                     {.color = glow.color.faded(1 - glow.life.progress(c)), .blend = BlendMode::additive});
        });
        c.text({12, 10}, "{} sparks. Drag to move the spout.", registry->view<Glow>().size());
    }
};

int main(int argc, char** argv) {
    return run<Fountain>(argc, argv, {.title = "With EnTT"});
}
