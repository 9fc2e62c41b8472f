#include <rondo/physics/physics.hpp>

#include "contender.hpp"

namespace bench {
namespace {

using namespace rondo;

RigidBody body_for(const Scene& scene, const Piece& piece) {
    RigidBody body{.pos = piece.pos,
                   .vel = piece.vel,
                   .kind = piece.fixed ? BodyKind::fixed : BodyKind::dynamic,
                   .density = piece.mass / piece.area(),
                   .restitution = scene.restitution,
                   .friction = scene.friction,
                   .can_sleep = scene.sleep};
    if (!scene.collide) body.mask = 2;
    if (piece.parts.size() == 1 && piece.parts[0].offset == Vec2{}) {
        body.size = piece.parts[0].size;
        body.radius = piece.parts[0].radius;
        return body;
    }
    for (const Part& part : piece.parts)
        body.shape +=
            part.radius > 0 ? RigidShape::circle(part.radius, part.offset) : RigidShape::box(part.size, part.offset);
    return body;
}

class Rigid : public Contender {
public:
    explicit Rigid(const Scene& scene) {
        world_.contacts.options.gravity = scene.gravity;
        world_.contacts.options.sub_steps = 4;
        for (const Piece& piece : scene.pieces) world_.bodies.push_back(body_for(scene, piece));
        for (const Pin& pin : scene.pins) {
            world_.joints.revolute(world_.bodies[pin.a], world_.bodies[pin.b], pin.at,
                                   {.motor = {pin.motor_speed, pin.motor_torque}});
        }
    }

    void step() override {
        ++world_.time.count;
        world_.contacts.step(world_.time, world_.bodies, world_.joints);
    }
    [[nodiscard]] std::vector<Pose> poses() const override {
        std::vector<Pose> poses;
        poses.reserve(world_.bodies.size());
        for (const RigidBody& body : world_.bodies) poses.push_back({body.pos, direction(body.angle), body.vel});
        return poses;
    }
    void save() override { saved_ = world_; }
    void restore() override { world_ = saved_; }

private:
    struct World {
        std::vector<RigidBody> bodies;
        Joints joints;
        Contacts contacts;
        Step time;
    };

    World world_;
    World saved_;
};

}  // namespace

std::unique_ptr<Contender> make_rigid(const Scene& scene) { return std::make_unique<Rigid>(scene); }

}  // namespace bench
