// Rigid bodies: aim with the pointer, and knock the stack over. Crates that have fallen asleep are darker.
#include <rondo/rondo.hpp>
using namespace rondo;

struct Crate {
    RigidBody body;
    Timer flash{};

    void draw(Canvas& c) const {
        const Color color = !flash.done(c) ? colors::white : body.asleep() ? rgb(0xA87438) : rgb(0xE0A050);
        c.rect(Rect::around(body.at(c), body.size).grown(-0.5f), {.color = color, .angle = body.angle_at(c)});
    }
};

struct Ball {
    RigidBody body;
    Timer life;

    void draw(Canvas& c) const {
        c.circle(body.at(c), body.radius, {.color = colors::cyan});
        c.line(body.at(c), body.at(c) + direction(body.angle_at(c)) * 6, {.color = rgb(0x182030), .width = 2});
    }
};

struct Stack {
    static constexpr Vec2 muzzle{40, 280};

    Entities<Crate, Ball> entities;
    Body ground = Body::wall({0, 330, 640, 30});
    Contacts contacts{{.gravity = {0, 900}}};

    void load(Tick&) {
        for (int row = 0; row < 12; ++row) {
            for (int i = 0; i < 12 - row; ++i) {
                const Vec2 pos = Vec2{310, 320} + Vec2(Vec2i{i * 22 + row * 11, row * -20});
                entities.add(Crate{{.pos = pos, .size = {20, 20}}});
            }
        }
    }

    void update(Tick& t) {
        if (t.input.pressed("fire")) {
            const Vec2 vel = (t.input.pointer.pos - muzzle).normalized() * 1100;
            const RigidBody body{.pos = muzzle, .vel = vel, .radius = 9, .density = 0.2f, .restitution = 0.2f};
            entities.add(Ball{body, t.after(6_s)});
        }
        if (t.input.pressed("confirm")) {
            entities.clear();
            load(t);
        }
        entities.pool<Ball>().remove_if([&](const Ball& ball) { return ball.life.done(t); });
        entities.pool<Crate>().remove_if([](const Crate& crate) { return crate.body.pos.y > 400; });

        const ContactView hits = contacts.step(t, entities, ground);
        hits.struck<Ball, Crate>([&](Ball&, Crate& crate, auto hit) {
            if (hit.speed > 200) crate.flash = t.after(150_ms);
        });
    }

    void draw(Canvas& c) const {
        c.background(rgb(0x182030));
        c.rect(ground.bounds(), {.color = colors::gray});
        c.circle(muzzle, 12, {.color = colors::gray, .outline = 2});
        c.text({8, 8}, "Click: throw    Enter: build it again");
    }
};

int main(int argc, char** argv) {
    return run<Stack>(argc, argv, {.title = "Stack", .size = {640, 360}});
}
