#include <rondo/base/containers/pool.hpp>

#include "physics/rigid_world.hpp"

namespace {

using namespace rondo;
using test::near;
using test::RigidWorld;

float widest_gap(const Joints& joints) {
    float widest = 0;
    joints.each([&](const JointReading& joint, JointId) { widest = std::max(widest, distance(joint.a, joint.b)); });
    return widest;
}

TEST(RigidJoints, APendulumKeepsItsPeriodAndBearsItsWeight) {
    RigidWorld world;
    RigidBody& bob = world.add({.pos = Vec2{0, 100}.rotated(0.1f), .radius = 2, .density = 1, .can_sleep = false});
    const JointId pin = world.joints.revolute({}, bob, {0, 0});
    const float period = tau * std::sqrt(100.0f / 900);
    world.tick(static_cast<int>(period * 60 * 3.25f));
    EXPECT_NEAR(bob.pos.x, 0, 0.6f);
    EXPECT_NEAR(bob.vel.x, 30, 1.5f);
    EXPECT_THAT(world.joints.reading(pin).force / bob.mass(), near({0, -909}, 8));
}

TEST(RigidJoints, AMotorTurnsToItsLimitUnlessItIsTooWeak) {
    RigidWorld world;
    RigidBody& arm = world.add({.pos = {50, 0}, .size = {100, 10}});  // its weight has a moment of 450,000
    const JointId pin = world.joints.revolute({}, arm, {0, 0}, {.limits = {-1, 0.5f}, .motor = {-1, 600'000}});
    world.tick(30);
    EXPECT_NEAR(arm.spin, -1, 0.01f);
    world.tick(90);
    EXPECT_NEAR(arm.angle, -1, 0.01f);
    EXPECT_NEAR(world.joints.reading(pin).position, -1, 0.01f);
    world.joints[pin].motor = {0, 100'000};
    world.tick(180);
    EXPECT_NEAR(arm.angle, 0.5f, 0.01f);
    EXPECT_TRUE(arm.asleep());
    world.joints[pin].motor = {-1, 600'000};
    world.tick(30);
    EXPECT_NEAR(arm.angle, 0, 0.1f);
}

TEST(RigidJoints, APrismaticJointSlidesOnlyAlongItsAxis) {
    RigidWorld world;
    RigidBody& block = world.add({.pos = {20, 0}, .spin = 5, .size = {20, 20}});
    const JointId rail = world.joints.prismatic({}, block, {0, 0}, {3, 4}, {.limits = {-20, 50}});
    world.tick(120);
    EXPECT_THAT(block.pos, near({50, 40}, 0.2f));
    EXPECT_NEAR(block.angle, 0, 0.01f);
    world.joints[rail].motor = {-30, 1e5f};
    world.tick(60);
    EXPECT_NEAR(world.joints.reading(rail).position, 20, 0.5f);
}

TEST(RigidJoints, ADistanceJointIsARodARopeOrASpring) {
    RigidWorld world;
    const auto hang = [&](float x, const JointOptions& options) -> RigidBody& {
        RigidBody& weight = world.add({.pos = {x, 50}, .vel = {0, -100}, .radius = 5});
        world.joints.distance({}, weight, {x, 0}, weight.pos, options);
        return weight;
    };
    const RigidBody& rod = hang(0, {});
    const RigidBody& rope = hang(100, {.limits = {0, 80}});
    const RigidBody& spring = hang(200, {.spring = {.hertz = 1}});
    world.tick(4);
    EXPECT_NEAR(rod.pos.y, 50, 0.2f);
    EXPECT_LT(rope.pos.y, 46);
    world.tick(300);
    EXPECT_NEAR(rope.pos.y, 80, 0.1f);
    EXPECT_NEAR(spring.pos.y, 50 + 900 / (tau * tau), 0.3f);
}

TEST(RigidJoints, AnUndampedSpringSwingsAtItsFrequency) {
    RigidWorld world({0, 0});
    RigidBody& block = world.add({.vel = {tau * 20, 0}, .size = {10, 10}});
    world.joints.prismatic({}, block, {}, {1, 0}, {.spring = {.hertz = 1, .damping = 0}});
    world.tick(75);
    EXPECT_NEAR(block.pos.x, 19, 1.2f);
    EXPECT_NEAR(block.vel.x, 0, 5);
}

TEST(RigidJoints, AWeldedBeamHoldsOutAndBreaksUnderALoad) {
    RigidWorld world;
    JointId root;
    for (int i = 0; i < 5; ++i) {
        RigidBody& part = world.add({.pos = {20 * float(i) + 10, 0}, .size = {20, 10}});
        const JointId weld = world.joints.weld(i == 0 ? JointSide{} : world.bodies[i - 1], part, {20 * float(i), 0});
        if (i == 0) root = weld;
    }
    world.tick(180);
    EXPECT_THAT(world.bodies.back().pos, near({90, 0}, 1));
    EXPECT_NEAR(world.joints.reading(root).torque, -450'000, 5000);

    world.joints[root].break_force = 12'000;  // it weighs 9,000
    world.tick(30);
    ASSERT_TRUE(world.joints.contains(root));
    world.add({.pos = {10, -40}, .radius = 10, .density = 0.03f});
    for (int i = 0; i < 60 && world.joints.ended().empty(); ++i) world.tick();
    ASSERT_EQ(world.joints.ended().size(), 1U);
    EXPECT_EQ(world.joints.ended()[0].id, root);
    EXPECT_TRUE(world.joints.ended()[0].broke);
    EXPECT_EQ(world.joints.find(root), nullptr);
    world.tick(30);
    EXPECT_GT(world.bodies[0].pos.y, 50);
}

TEST(RigidJoints, ACarDrivesAtTheSpeedOfItsWheels) {
    RigidWorld world;
    world.add_floor();
    RigidBody& chassis = world.add({.pos = {0, -25}, .size = {70, 14}});
    for (const float x : {-25.0f, 25.0f}) {
        world.joints.wheel(chassis, world.add({.pos = {x, -10}, .radius = 10, .friction = 1}), {0, 1},
                           {.limits = {-8, 8}, .motor = {20, 30'000}, .spring = {5, 0.7f}});
    }
    world.tick(180);
    EXPECT_THAT(chassis.vel, near({200, 0}, 1));
    EXPECT_NEAR(chassis.pos.y, -23, 1.5f);
    EXPECT_NEAR(world.bodies[2].pos.x, chassis.pos.x - 25, 0.2f);
}

TEST(RigidJoints, ADragJointPullsAsHardAsItMay) {
    RigidWorld world;
    RigidBody& box = world.add({.size = {20, 20}, .spin_drag = 5});
    const JointId hand = world.joints.drag(box, {0, -10});
    world.joints[hand].target = {200, -100};
    world.tick(300);
    EXPECT_THAT(box.to_world({0, -10}), near({200, -99}, 0.5f));
    world.joints[hand].motor.force = 450 * box.mass();
    world.tick(60);
    EXPECT_NEAR(box.vel.y, 450, 10);
}

TEST(RigidJoints, AChainOfThirtyLinksHoldsAHeavyBallThatSwingsFromLevel) {
    RigidWorld world;
    for (int i = 0; i < 30; ++i) {
        RigidBody& link = world.add({.pos = {10 * float(i) + 5, 0}, .radius = 2, .size = {10, 0}});
        world.joints.revolute(i == 0 ? JointSide{} : world.bodies[i - 1], link, {10 * float(i), 0});
    }
    RigidBody& ball = world.add({.pos = {330, 0}, .radius = 30});
    ball.density *= 400 * world.bodies[0].mass() / ball.mass();
    world.joints.revolute(world.bodies[29], ball, {300, 0});
    float widest = 0;
    float furthest = 0;
    for (int i = 0; i < 1200; ++i) {
        world.tick();
        widest = std::max(widest, widest_gap(world.joints));
        furthest = std::max(furthest, ball.pos.length());
    }
    EXPECT_LT(widest, 0.5f);
    EXPECT_LT(furthest, 343);
    EXPECT_GT(furthest, 329);
}

TEST(RigidJoints, ABridgeBearsCrates) {
    RigidWorld world;
    constexpr int planks = 30;
    for (int i = 0; i < planks; ++i) {
        RigidBody& plank = world.add({.pos = {20 * float(i) + 10, 0}, .size = {20, 5}, .drag = 0.5f});
        world.joints.revolute(i == 0 ? JointSide{} : world.bodies[i - 1], plank, {20 * float(i), 0});
    }
    world.joints.revolute(world.bodies.back(), {}, {20 * planks, 0});
    for (int i = 0; i < 5; ++i) world.add({.pos = {220 + 40 * float(i), -40}, .size = {30, 30}, .drag = 0.5f});
    world.tick(1800);
    EXPECT_LT(widest_gap(world.joints), 0.15f);
    for (const RigidBody& body : world.bodies) EXPECT_LT(body.pos.y, 30);
    EXPECT_TRUE(world.all_asleep());
}

TEST(RigidJoints, AStiffSpringOnATinyBodyStaysFinite) {
    for (const float hertz : {1e3f, 1e9f, INFINITY}) {
        RigidWorld world;
        RigidBody& speck = world.add({.pos = {30, 0}, .vel = {500, 900}, .spin = 50, .size = {0.02f, 0.01f}});
        RigidBody& other = world.add({.pos = {60, 0}, .radius = 0.01f});
        world.joints.distance({}, speck, {0, 0}, {25, 3}, {.spring = {hertz, 0}});
        world.joints.weld(speck, other, {45, 0}, {.spring = {hertz, 0}});
        // A step drops a result that is not finite, which would leave them frozen where they were.
        for (int i = 0; i < 600; ++i) {
            const Vec2 before = speck.pos;
            world.tick();
            ASSERT_TRUE(speck.pos != before || speck.asleep()) << hertz << " in tick " << i;
            for (const RigidBody& body : world.bodies) ASSERT_LT(body.pos.length(), 200) << hertz;
        }
        EXPECT_NEAR(speck.to_world({-5, 3}).length(), 25.2f, 2) << hertz;
    }
}

TEST(RigidJoints, JoinedBodiesMeetOnlyIfAsked) {
    for (const bool collide : {false, true}) {
        RigidWorld world;
        RigidBody& floor = world.add_floor();
        RigidBody& ball = world.add({.pos = {0, -20}, .radius = 10});
        world.joints.distance(floor, ball, {0, -40}, ball.pos, {.limits = {0, 60}, .collide = collide});
        world.tick(60);
        EXPECT_NEAR(ball.pos.y, collide ? -10 : 20, 0.2f);
    }
}

TEST(RigidJoints, FollowBodiesThatShiftOrChangeShapeAndEndWithOneThatIsRemoved) {
    RigidWorld world;
    world.add({.pos = {500, 0}, .radius = 5});
    RigidBody upper{.pos = {0, 20}, .radius = 5};
    RigidBody lower{.pos = {0, 40}, .radius = 5};
    const JointId top = world.joints.revolute({}, upper, {0, 0});
    const JointId middle = world.joints.revolute(upper, lower, {0, 30});
    world.add(upper);
    world.add(lower);
    world.tick(60);
    world.bodies.erase(world.bodies.begin());
    world.bodies[1].shape = RigidShape::circle(4, {-3, 0}) + RigidShape::circle(4, {3, 0});
    world.tick(60);
    ASSERT_THAT(world.bodies[1].pos, near({0, 40}, 0.2f));
    ASSERT_TRUE(world.all_asleep());

    // A copy has none of the original's joints, and may have its own.
    RigidBody& copy = world.add(world.bodies[0]);
    copy.pos.x = 100;
    world.joints.revolute({}, copy, {100, 0});
    world.tick(30);
    EXPECT_THAT(copy.pos, near({100, 20}, 0.2f));
    EXPECT_THAT(world.bodies[0].pos, near({0, 20}, 0.2f));

    world.bodies.erase(world.bodies.begin());
    world.tick();
    EXPECT_THAT(world.joints.ended(), testing::ElementsAre(testing::FieldsAre(top, testing::_, false),
                                                           testing::FieldsAre(middle, testing::_, false)));
    world.tick(30);
    EXPECT_GT(world.bodies[0].pos.y, 140);
    EXPECT_EQ(world.joints.size(), 1);
}

TEST(RigidJoints, RemovingOneWakesWhatHungFromIt) {
    RigidWorld world;
    RigidBody& lamp = world.add({.pos = {0, 20}, .radius = 5});
    const JointId hook = world.joints.revolute({}, lamp, {0, 0});
    world.tick(60);
    ASSERT_TRUE(lamp.asleep());
    EXPECT_TRUE(world.joints.remove(hook));
    EXPECT_FALSE(world.joints.remove(hook));
    world.tick(30);
    EXPECT_GT(lamp.pos.y, 120);
}

TEST(RigidJoints, OneWithANanGetsOneLineAndIsLeftOutUntilItIsMended) {
    RigidWorld world({0, 0});
    RigidBody& wheel = world.add({.radius = 5});
    const JointId axle = world.joints.revolute({}, wheel, {}, {.motor = {NAN, 1e4f}});
    testing::internal::CaptureStderr();
    world.tick(5);
    EXPECT_EQ(testing::internal::GetCapturedStderr(),
              "warning: joint 0 is left out of physics: make its points, target, rest and motor.speed finite\n");
    world.joints[axle].motor.speed = 3;
    world.tick(5);
    EXPECT_NEAR(wheel.spin, 3, 1e-3f);
}

}  // namespace
