// A wrecking ball on a rope of thirty links: swing it with left and right, and click a link to cut it out.
#include <rondo/rondo.hpp>
using namespace rondo;

struct Link {
    RigidBody body;

    void draw(Canvas& c) const { c.polygon(body.outlines(c)[0], {.color = rgb(0xC8B078)}); }
};

struct Brick {
    RigidBody body;

    void draw(Canvas& c) const {
        c.rect(Rect::around(body.at(c), body.size).grown(-0.5f), {.color = rgb(0xC05840), .angle = body.angle_at(c)});
    }
};

struct Wrecker {
    static constexpr Vec2 hook{300, 30};

    Entities<Link, Brick> entities;
    RigidBody ball{.pos = hook + Vec2{-262, 0}, .radius = 22, .density = 0.05f};
    RigidBody ground = RigidBody::wall({-2000, 340, 4640, 20});
    Joints joints;
    Contacts contacts{{.gravity = {0, 700}}};

    void load(Tick&) {
        JointSide above;
        for (int i = 0; i < 30; ++i) {
            const Vec2 pin = hook - Vec2{8 * float(i), 0};
            const Id<Link> id = entities.add(Link{{.pos = pin - Vec2{4, 0}, .radius = 1.5f, .size = {8, 0}}});
            RigidBody& link = entities.find(id)->body;
            joints.revolute(above, link, pin);
            above = link;
        }
        joints.revolute(above, ball, hook - Vec2{240, 0}, {.break_force = 2'000'000});

        for (int i = 0; i < 48; ++i) {
            const Vec2 pos = Vec2{420, 333} + Vec2(Vec2i{i % 4 * 29 + i / 4 % 2 * 9, i / 4 * -14});
            entities.add(Brick{{.pos = pos, .size = {28, 14}}});
        }
    }

    void update(Tick& t) {
        ball.apply_force({t.input.axis("move").x * 300 * ball.mass(), 0});
        if (t.input.pointer.pressed) {
            // The joints of a link end with it.
            const Colliders links{entities.pool<Link>()};
            if (const auto hit = links.nearest(t.input.pointer.pos, 12)) entities.remove(links.id_of<Link>(hit->id));
        }
        contacts.step(t, entities, ball, ground, joints);
    }

    void draw(Canvas& c) const {
        c.background(rgb(0x182030));
        c.rect(ground.bounds(), {.color = colors::gray});
        c.circle(hook, 5, {.color = colors::gray});
        c.circle(ball.at(c), ball.radius, {.color = rgb(0x8894A8)});
        c.text({8, 8}, "Left, right: swing    Click: cut the rope");
    }
};

int main(int argc, char** argv) {
    return run<Wrecker>(argc, argv, {.title = "Rope", .size = {640, 360}});
}
