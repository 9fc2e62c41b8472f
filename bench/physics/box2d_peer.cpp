#include <box2d/box2d.h>

#include "scenes.hpp"

namespace bench {
namespace {

// Box2D is tuned for bodies of 0.1 to 10 m.
constexpr float metres_a_pixel = 1.0f / 16;
b2Vec2 metres(rondo::Vec2 pixels) { return {pixels.x * metres_a_pixel, pixels.y * metres_a_pixel}; }

class Box2dPeer : public Contender, b2ContactListener {
public:
    explicit Box2dPeer(const PhysicsScene& scene) {
        world_.SetContactListener(this);
        world_.SetAllowSleeping(false);
        // No body here is fast enough to need it.
        world_.SetContinuousPhysics(false);
        for (const rondo::Body& body : scene.bodies) add(body);
        for (const rondo::Body& wall : scene.walls) add(wall);
    }

    int step() override {
        began_ = 0;
        world_.Step(1.0f / 60, 8, 3);
        return began_;
    }

private:
    void BeginContact(b2Contact*) override { ++began_; }

    void add(const rondo::Body& body) {
        b2BodyDef definition;
        definition.type = body.kind == rondo::BodyKind::fixed ? b2_staticBody : b2_dynamicBody;
        definition.position = metres(body.pos);
        definition.linearVelocity = metres(body.vel);
        definition.fixedRotation = true;

        b2CircleShape circle;
        circle.m_radius = body.radius * metres_a_pixel;
        b2PolygonShape box;
        box.SetAsBox(metres(body.size / 2).x, metres(body.size / 2).y);
        b2FixtureDef fixture;
        fixture.shape = body.radius > 0 ? static_cast<b2Shape*>(&circle) : &box;
        fixture.density = 1;
        fixture.friction = 0;
        fixture.restitution = body.restitution;
        fixture.restitutionThreshold = 0;
        world_.CreateBody(&definition)->CreateFixture(&fixture);
    }

    b2World world_{{0, 0}};
    int began_ = 0;
};

}  // namespace

std::unique_ptr<Contender> make_box2d(const PhysicsScene& scene) { return std::make_unique<Box2dPeer>(scene); }

}  // namespace bench
