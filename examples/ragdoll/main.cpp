// Revolute joints with limits, and a drag joint: pick the doll up with the pointer, and throw it down the stairs.
#include <rondo/rondo.hpp>
using namespace rondo;

struct Ragdoll {
    RigidBody stairs{.kind = BodyKind::fixed};
    std::vector<RigidBody> limbs;
    Joints joints;
    JointId hand;
    Contacts contacts{{.gravity = {0, 900}}};

    // Adds a capsule, and pins its first end to an earlier one. A motor that does not run is the joint's friction.
    std::size_t add_limb(std::size_t parent, Vec2 from, Vec2 to, float radius, JointLimits limits) {
        limbs.push_back({.pos = from, .shape = RigidShape::capsule({}, to - from, radius), .layer = 2, .mask = 1});
        joints.revolute(limbs[parent], limbs.back(), from, {.limits = limits, .motor = {0, 4000}});
        return limbs.size() - 1;
    }

    void load(Tick&) {
        std::vector<Vec2> steps{{0, 360}};
        for (int i = 0; i < 8; ++i) {
            const Vec2 corner = Vec2(Vec2i{i * 56, 150 + i * 26});
            steps.insert(steps.end(), {corner, corner + Vec2{i < 7 ? 56.0f : 248.0f, 0}});
        }
        steps.push_back({640, 360});
        stairs.shape = RigidShape::polygon(steps) + RigidShape::chain({{0, 360}, {0, -400}, {640, -400}, {640, 360}});

        // The limbs are on a layer that they do not meet, so arms and legs pass each other.
        const Vec2 hip{70, 80};
        const Vec2 neck = hip + Vec2{0, -36};
        limbs.push_back({.pos = hip, .shape = RigidShape::capsule({}, {0, -28}, 8), .layer = 2, .mask = 1});
        add_limb(0, neck, neck + Vec2{0, -6}, 2, {-0.6f, 0.6f});
        limbs.back().shape += RigidShape::circle(9, {0, -10});
        for (const float side : {-1.0f, 1.0f}) {
            const Vec2 elbow = neck + Vec2{12 * side, 24};
            const std::size_t arm = add_limb(0, neck + Vec2{0, 6}, elbow, 3.5f, {});
            add_limb(arm, elbow, elbow + Vec2{10 * side, 18}, 3, {-2.4f, 0});
            const Vec2 knee = hip + Vec2{6 * side, 28};
            const std::size_t thigh = add_limb(0, hip, knee, 5, {-1.9f, 0.5f});
            add_limb(thigh, knee, knee + Vec2{3 * side, 27}, 4, {0, 2.3f});
        }
        for (RigidBody& limb : limbs) limb.vel = {260, -60};
    }

    void update(Tick& t) {
        const auto& pointer = t.input.pointer;
        if (!pointer.down) joints.remove(hand);
        if (pointer.pressed && !joints.contains(hand)) {
            const Colliders doll{limbs};
            if (const auto hit = doll.nearest(pointer.pos, 1000))
                hand = joints.drag(*doll.find(limbs, hit->id), hit->point, {.spring = {10}});
        }
        if (JointOptions* drag = joints.find(hand)) drag->target = pointer.pos;
        contacts.step(t, stairs, limbs, joints);
    }

    void draw(Canvas& c) const {
        c.background(rgb(0x182030));
        for (int i = 0; i < 8; ++i)
            c.rect({0, 150 + 26 * float(i), i < 7 ? 56 * float(i + 1) : 640, 210}, {colors::gray});
        for (std::size_t i = 0; i < limbs.size(); ++i) {
            const Color color = i == 0 ? rgb(0xD8443C) : i == 1 || i % 4 >= 2 ? rgb(0xF0C8A0) : rgb(0x5C8CE0);
            for (const std::vector<Vec2>& outline : limbs[i].outlines(c)) c.polygon(outline, {.color = color});
        }
        if (joints.contains(hand)) c.line(joints.reading(hand).a, joints.reading(hand).b, {.color = colors::white});
        c.text({8, 8}, "Drag the doll, and throw it");
    }
};

int main(int argc, char** argv) {
    return run<Ragdoll>(argc, argv, {.title = "Ragdoll", .size = {640, 360}});
}
