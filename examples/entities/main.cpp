// Entities: plain structs that the scene updates and draws without being asked, and that refer to each other by id.
#include <rondo/rondo.hpp>
using namespace rondo;

struct Pond;

struct Crumb {
    Body body;

    void draw(Canvas& c) const { c.circle(body.at(c), body.radius, {rgb(0xFFD166)}); }
};

struct Fish {
    static constexpr int layer = 1;  // above the crumbs
    Body body;
    Blended<Angle> heading;
    Id<Crumb> meal;  // finds nothing once the crumb is eaten, even if another takes its place

    void update(Tick& t, Pond& pond, Id<Fish> self);  // the last two are optional
    void draw(Canvas& c) const {
        const auto turned = c.transform(body.at(c), {.angle = heading.at(c), .scale = body.radius});
        c.polygon(std::array<Vec2, 3>{{{-0.6f, 0}, {-2, 0.8f}, {-2, -0.8f}}}, {rgb(0xD9573D)});
        c.circle({}, 1, {rgb(0xFF7B54)});
        c.circle({0.45f, -0.3f}, 0.18f, {colors::black});
    }
};

struct Pond {
    Entities<Crumb, Fish> entities;
    Timer feed;

    void load(Tick& t) {
        feed = t.every(400_ms);
        for (int i = 0; i < 5; ++i) entities.add(Fish{{.pos = t.rng.point_in(t.view), .radius = 7}});
    }
    void update(Tick& t) {
        if (feed.fired(t)) entities.add(Crumb{{.pos = t.rng.point_in(t.view.grown(-40)), .radius = 3}});
        if (t.input.pointer.pressed && entities.pool<Crumb>().size() < 200)
            entities.add(Crumb{{.pos = t.input.pointer.pos, .radius = 3}});
        entities.each([&](auto& entity) { entity.body.move(t); });  // one loop visits every kind
    }
    void draw(Canvas& c) const {
        c.hud();
        c.text({12, 10}, "{} fish. Click to feed them.", entities.pool<Fish>().size());
    }
};

void Fish::update(Tick& t, Pond& pond, Id<Fish> self) {
    const Crumb* crumb = pond.entities.find(meal);
    if (crumb == nullptr) {
        body.vel = approach(body.vel, {}, 100 * t.dt);
        pond.entities.pool<Crumb>().each([&](const Crumb&, Id<Crumb> id) {
            if (t.rng.chance(0.05f)) meal = id;
        });
        return;
    }
    body.vel = approach(body.vel, (crumb->body.pos - body.pos).normalized() * 90, 400 * t.dt);
    heading.set(t, {body.vel.angle()});

    // Adding and removing are safe in the middle of an update.
    if (touching(body, crumb->body) && pond.entities.remove(meal)) body.radius += 2;
    if (body.radius > 16) {
        pond.entities.remove(self);
        if (pond.entities.pool<Fish>().size() >= 40) return;  // the pond is full
        for (const float side : {-1.0f, 1.0f}) pond.entities.add(Fish{{body.pos, body.vel.rotated(side), 7}, heading});
    }
}

int main(int argc, char** argv) {
    return run<Pond>(argc, argv, {.title = "Entities", .background = rgb(0x12324A)});
}
