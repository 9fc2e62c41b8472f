// Animation: an Aseprite file's tags and slices, a grid of frames, and a bitmap font. Run to the coin and strike it.
#include <rondo/rondo.hpp>
using namespace rondo;

struct Yard {
    Body knight{.pos = {55, 60}};
    Animator look{"knight", "idle"};
    Animator spin{"coin", "spin"};
    Vec2 coin{100, 48};
    ParticleCloud dust;
    bool faces_left = false;
    int score = 0;

    SpriteOptions pose() const { return {.flip_x = faces_left, .origin = {0.5f, 1}}; }

    void update(Tick& t) {
        if (t.input.pressed("fire")) look.restart(t, "strike");
        const bool striking = look.tag() == AssetId("strike") && !look.done(t);
        knight.vel.x = striking ? 0 : t.input.axis("move").x * 50;
        knight.move(t);
        if (knight.vel.x != 0) faces_left = knight.vel.x < 0;
        if (!striking) look.play(t, knight.vel.x != 0 ? "run" : "idle");

        const bool footfall = look.reached(t, 0) || look.reached(t, 2);
        if (footfall && knight.vel.x != 0) dust.emit(t, knight.pos, {.count = 4, .speed = 12, .size = 2});

        const auto blade = look.slice(t, "blade");
        if (blade && blade->area_at(knight.pos, pose()).grown(5).contains(coin)) {
            score += 1;
            coin.x = t.rng.point_in({15, 0, 130, 1}).x;
        }
    }

    void draw(Canvas& c) const {
        c.background(rgb(0x6FA8C8));
        c.sampling(Sampling::nearest);
        c.camera({.center = {80, 45}, .zoom = 4, .snap = true});
        c.rect({0, 60, 160, 30}, {.color = rgb(0x4F8F4A)});
        c.sprite(spin.frame(c), coin);
        c.sprite(look.frame(c), knight.at(c), pose());
        dust.draw(c);

        c.hud();
        c.sprite(c.assets.frame("coin", 0), {32, 32}, {.scale = 3});
        c.text({60, 18}, {.size = 32, .outline = 4, .font = "digits"}, "{:03}", score);
    }
};

int main(int argc, char** argv) {
    return run<Yard>(argc, argv, {.title = "Animation"});
}
