#include <rondo/physics/physics.hpp>

#include "contender.hpp"

namespace bench {
namespace {

using namespace rondo;

class Arcade : public Contender {
public:
    explicit Arcade(const Scene& scene) : crowd_speed_(scene.crowd_speed) {
        world_.contacts.options.gravity = scene.gravity;
        for (const Piece& piece : scene.pieces) {
            world_.bodies.push_back({.pos = piece.pos,
                                     .vel = piece.vel,
                                     .radius = piece.parts[0].radius,
                                     .size = piece.parts[0].size,
                                     .kind = piece.fixed ? BodyKind::fixed : BodyKind::dynamic,
                                     .mass = piece.mass,
                                     .restitution = scene.restitution,
                                     .friction = scene.friction});
        }
    }

    void steer() override {
        if (crowd_speed_ == 0) return;
        for (Body& body : world_.bodies) body.vel = body.pos.normalized() * -crowd_speed_;
    }
    void step() override {
        ++world_.time.count;
        world_.contacts.step(world_.time, world_.bodies);
    }
    [[nodiscard]] std::vector<Pose> poses() const override {
        std::vector<Pose> poses;
        poses.reserve(world_.bodies.size());
        for (const Body& body : world_.bodies) poses.push_back({.pos = body.pos, .vel = body.vel});
        return poses;
    }
    void save() override { saved_ = world_; }
    void restore() override { world_ = saved_; }

private:
    struct World {
        std::vector<Body> bodies;
        Contacts contacts;
        Step time;
    };

    float crowd_speed_;
    World world_;
    World saved_;
};

}  // namespace

std::unique_ptr<Contender> make_arcade(const Scene& scene) { return std::make_unique<Arcade>(scene); }

}  // namespace bench
