// Bodies and contacts: aim with the pointer, and knock the crates under the press.
#include <rondo/rondo.hpp>
using namespace rondo;

struct Crate {
    Body body;
    int hp = 3;

    void draw(Canvas& c) const {
        c.rect(body.bounds(c).grown(-0.5f), {.color = rgb(0xE0A050).faded(0.25f + 0.25f * float(hp))});
    }
};

struct Shot {
    Body body;
    Timer life;

    void draw(Canvas& c) const { c.circle(body.at(c), body.radius, {.color = colors::cyan}); }
};

struct Range {
    static constexpr Vec2 muzzle{40, 280};
    static constexpr std::uint16_t scenery = 1, shots = 2;

    Entities<Crate, Shot> entities;
    std::vector<Body> walls{Body::wall({0, 340, 640, 20}), Body::wall({620, 0, 2, 340})};
    Body press{.pos = {590, 0}, .size = {56, 360}, .kind = BodyKind::kinematic};
    Contacts contacts{{.gravity = {0, 900}}};
    Vec2 sight = muzzle;

    void load(Tick&) {
        for (int i = 0; i < 30; ++i) {
            const Vec2 pos = Vec2{380, 328} + Vec2(Vec2i{i / 10 * 70, i % 10 * -26});
            entities.add(Crate{{.pos = pos, .size = {24, 24}, .mass = 4, .friction = 0.6f}});
        }
    }

    void update(Tick& t) {
        const Vec2 aim = (t.input.pointer.pos - muzzle).normalized();
        if (t.input.pressed("fire")) {
            const Body body{.pos = muzzle, .vel = aim * 2000, .radius = 3, .layer = shots, .restitution = 0.5f};
            entities.add(Shot{body, t.after(3_s)});
        }
        entities.pool<Shot>().remove_if([&](const Shot& shot) { return shot.life.done(t); });

        press.vel.y = t.tick % 160 < 80 ? 120 : -120;

        const ContactView hits = contacts.step(t, entities, walls, press);
        hits.began<Shot, Crate>([&](Shot&, Crate& crate, auto hit) {
            if (hit.impulse > 500 && --crate.hp == 0) entities.remove(hit.b);
        });
        hits.crushed<Crate>([&](Crate&, Id<Crate> id) { entities.remove(id); });

        const Colliders things{entities, walls, press};
        const auto seen = things.ray(muzzle, muzzle + aim * 800, {.mask = scenery});
        sight = seen ? seen->point : muzzle + aim * 800;
    }

    void draw(Canvas& c) const {
        c.background(rgb(0x182030));
        for (const Body& wall : walls) c.rect(wall.bounds(), {.color = colors::gray});
        c.rect(press.bounds(c), {.color = colors::gray});
        c.line(muzzle, sight, {.color = colors::red.faded(0.5f)});
        c.text({8, 8}, "Crates {}", entities.pool<Crate>().size());
    }
};

int main(int argc, char** argv) {
    return run<Range>(argc, argv, {.title = "Bodies", .size = {640, 360}});
}
