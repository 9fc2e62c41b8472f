#include "contender.hpp"

#ifdef BENCH_HAS_BOX2D
#include <box2d/box2d.h>

#include <rondo/base/error.hpp>

namespace bench {
namespace {

using rondo::Vec2;

class Box2dPeer : public Contender {
public:
    explicit Box2dPeer(const Scene& scene) : scale_(scene.pixels_a_metre), crowd_speed_(scene.crowd_speed) {
        b2WorldDef world = b2DefaultWorldDef();
        world.gravity = metres(scene.gravity);
        world.enableSleep = scene.sleep;
        if (scene.restitution > 0) world.restitutionThreshold = 0;
        world_ = b2CreateWorld(&world);
        for (const Piece& piece : scene.pieces) add(scene, piece);
        for (const Pin& pin : scene.pins) {
            b2RevoluteJointDef joint = b2DefaultRevoluteJointDef();
            joint.base.bodyIdA = bodies_[pin.a];
            joint.base.bodyIdB = bodies_[pin.b];
            joint.base.localFrameA.p = metres(pin.at - scene.pieces[pin.a].pos);
            joint.base.localFrameB.p = metres(pin.at - scene.pieces[pin.b].pos);
            joint.enableMotor = pin.motor_torque > 0;
            joint.motorSpeed = pin.motor_speed;
            joint.maxMotorTorque = pin.motor_torque / (scale_ * scale_);
            b2CreateRevoluteJoint(world_, &joint);
        }
    }
    Box2dPeer(const Box2dPeer&) = delete;
    Box2dPeer& operator=(const Box2dPeer&) = delete;
    ~Box2dPeer() override { b2DestroyWorld(world_); }

    void steer() override {
        if (crowd_speed_ == 0) return;
        for (const b2BodyId body : bodies_)
            b2Body_SetLinearVelocity(body, metres(pixels(b2Body_GetPosition(body)).normalized() * -crowd_speed_));
    }
    void step() override { b2World_Step(world_, 1.0f / 60, 4); }
    [[nodiscard]] std::vector<Pose> poses() const override {
        std::vector<Pose> poses;
        poses.reserve(bodies_.size());
        for (const b2BodyId body : bodies_) {
            const b2Rot turn = b2Body_GetRotation(body);
            poses.push_back(
                {pixels(b2Body_GetPosition(body)), {turn.c, turn.s}, pixels(b2Body_GetLinearVelocity(body))});
        }
        return poses;
    }
    // The buffer is kept, so that only the first snapshot has to ask for its size.
    void save() override {
        while ((used_ = b2World_Snapshot(world_, image_.data(), static_cast<int>(image_.size()))) >
               static_cast<int>(image_.size()))
            image_.resize(used_);
    }
    void restore() override {
        const bool restored = b2World_Restore(world_, image_.data(), used_);
        RONDO_ASSERT(restored, "Box2D refused its own snapshot");
    }

private:
    [[nodiscard]] b2Vec2 metres(Vec2 v) const { return {v.x / scale_, v.y / scale_}; }
    [[nodiscard]] Vec2 pixels(b2Vec2 v) const { return Vec2{v.x, v.y} * scale_; }

    void add(const Scene& scene, const Piece& piece) {
        b2BodyDef body = b2DefaultBodyDef();
        body.type = piece.fixed ? b2_staticBody : b2_dynamicBody;
        body.position = metres(piece.pos);
        body.linearVelocity = metres(piece.vel);
        body.motionLocks.angularZ = !scene.rigid;
        bodies_.push_back(b2CreateBody(world_, &body));

        b2ShapeDef shape = b2DefaultShapeDef();
        shape.density = piece.mass / piece.area() * scale_ * scale_;
        shape.material.friction = scene.friction;
        shape.material.restitution = scene.restitution;
        if (!scene.collide) shape.filter = {.categoryBits = 1, .maskBits = 2};
        for (const Part& part : piece.parts) {
            if (part.radius > 0) {
                const b2Circle circle{metres(part.offset), part.radius / scale_};
                b2CreateCircleShape(bodies_.back(), &shape, &circle);
            } else {
                const b2Vec2 half = metres(part.size / 2);
                const b2Polygon box = b2MakeOffsetBox(half.x, half.y, metres(part.offset), b2Rot_identity);
                b2CreatePolygonShape(bodies_.back(), &shape, &box);
            }
        }
    }

    float scale_;
    float crowd_speed_;
    b2WorldId world_{};
    std::vector<b2BodyId> bodies_;
    std::vector<std::uint8_t> image_;
    int used_ = 0;
};

}  // namespace

std::unique_ptr<Contender> make_box2d(const Scene& scene) { return std::make_unique<Box2dPeer>(scene); }

}  // namespace bench
#else
std::unique_ptr<bench::Contender> bench::make_box2d(const Scene&) { return nullptr; }
#endif
