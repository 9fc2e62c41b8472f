// Particles that are part of the game's state: a fountain, and fireworks.
#include <rondo/rondo.hpp>
using namespace rondo;

constexpr ParticleStyle spray{.count = 6,
                              .life = 1600_ms,
                              .speed = 220,
                              .variety = 0.3f,
                              .angle = -90_deg,
                              .spread = 25_deg,
                              .gravity = {0, 260},
                              .color = rgb(0x60B0FF)};

struct Fair {
    ParticleCloud particles;
    Timer fuse;

    void update(Tick& t) {
        particles.emit(t, {320, 350}, spray);
        if (fuse.done(t)) {
            fuse = t.after(400_ms);
            const Vec2 pos = t.rng.point_in({60, 50, 520, 130});
            particles.emit(t, pos,
                           {.count = 200,
                            .life = 1500_ms,
                            .speed = 260,
                            .gravity = {0, 60},
                            .drag = 3,
                            .end_size = 1,
                            .color = colors::yellow,
                            .end_color = colors::red.faded(0),
                            .blend = BlendMode::additive});
        }
    }

    void draw(Canvas& c) const { particles.draw(c); }
};

int main(int argc, char** argv) {
    return run<Fair>(argc, argv, {.title = "Particles"});
}
