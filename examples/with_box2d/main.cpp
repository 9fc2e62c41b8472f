// Another physics engine, stepped inside the tick: Box2D needs no loop or accumulator of its own.
#include <box2d/box2d.h>

#include <rondo/rondo.hpp>
using namespace rondo;

constexpr float metre = 32;  // in view units

struct Crate {  // what is drawn, and hashed: a plain copy of where Box2D has put a body
    Vec2 size;
    Color color;
    Blended<Vec2> pos;
    Blended<Angle> angle;
};

struct Yard {
    // The engine cannot see into it, so this game runs headless and repeats itself, but cannot be copied or saved
    // whole.
    Unmanaged<b2World> world;
    std::vector<Crate> crates;

    b2Body* add(b2BodyType type, Vec2 pos, Vec2 size, Color color) {
        b2BodyDef def;
        def.type = type;
        def.position = {pos.x / metre, pos.y / metre};
        def.userData.pointer = crates.size();
        b2PolygonShape shape;
        shape.SetAsBox(size.x / metre / 2, size.y / metre / 2);
        b2Body* body = world->CreateBody(&def);
        body->CreateFixture(&shape, 1);
        crates.push_back({size, color, pos});
        return body;
    }

    void load(Tick& t) {
        world.emplace(b2Vec2{0, 10});
        add(b2_staticBody, {320, 345}, {2000, 30}, rgb(0x39405C));
        for (int row = 0; row < 7; ++row) {
            for (int column = row; column < 7; ++column) {
                const Vec2 pos = Vec2i{330 + 30 * column - 15 * row, 316 - 28 * row};
                add(b2_dynamicBody, pos, {28, 28}, mix(rgb(0xC9793D), rgb(0xFFD166), t.rng.unit()));
            }
        }
    }
    void update(Tick& t) {
        if (t.input.pressed("fire"))
            add(b2_dynamicBody, {0, 220}, {36, 36}, rgb(0x5CC8FF))->SetLinearVelocity({22, -1});

        world->Step(t.dt, 8, 3);
        for (b2Body* body = world->GetBodyList(); body != nullptr; body = body->GetNext()) {
            Crate& crate = crates[body->GetUserData().pointer];
            crate.pos.set(t, Vec2{body->GetPosition().x, body->GetPosition().y} * metre);
            crate.angle.set(t, {body->GetAngle()});
        }
    }
    void draw(Canvas& c) const {
        for (const auto& [size, color, pos, angle] : crates) {
            c.rect(Rect::around(pos.at(c), size), {.color = color, .corner = 3, .angle = angle.at(c)});
        }
        c.text({12, 10}, "Space: throw a crate");
    }
};

int main(int argc, char** argv) {
    return run<Yard>(argc, argv, {.title = "With Box2D"});
}
