#include <rondo/base/math/rng.hpp>

#include "physics/rigid_world.hpp"

namespace {

using namespace rondo;
using test::near;
using test::RigidWorld;

TEST(RigidMotion, ForcesAndImpulsesFollowNewton) {
    RigidWorld world({0, 0});
    RigidBody& bar = world.add({.size = {60, 20}, .density = 0.01f});  // mass 12, inertia 4000
    for (int i = 0; i < 60; ++i) {
        bar.apply_force({120, 0});
        bar.apply_torque(2000);
        world.tick();
    }
    world.tick();
    EXPECT_THAT(bar.vel, near({10, 0}, 1e-3f));
    EXPECT_NEAR(bar.spin, 0.5f, 1e-4f);
    bar.apply_impulse({0, 240}, bar.pos + Vec2{25, 0});
    EXPECT_THAT(bar.vel, near({10, 20}, 1e-3f));
    EXPECT_NEAR(bar.spin, 2, 1e-4f);
}

TEST(RigidMotion, ABodyTurnsAboutItsCentreOfMass) {
    RigidWorld world({0, 0});
    const RigidBody& body = world.add({.spin = pi, .shape = RigidShape::circle(5, {30, 0})});
    world.tick(60);
    EXPECT_THAT(body.pos, near({60, 0}, 0.01f));
}

TEST(RigidMotion, ACollisionKeepsMomentumAndAngularMomentum) {
    RigidWorld world({0, 0});
    world.add({.pos = {-50, 9}, .vel = {300, 0}, .angle = 0.3f, .size = {20, 10}, .restitution = 0.5f});
    world.add({.shape = RigidShape::polygon({{-10, -20}, {15, 0}, {-10, 20}}, 2)});
    const auto momenta = [&] {
        std::pair<Vec2, float> sum;
        for (const RigidBody& body : world.bodies) {
            sum.first += body.vel * body.mass();
            sum.second += body.spin * body.inertia() + cross(body.center_of_mass(), body.vel) * body.mass();
        }
        return sum;
    };
    const auto before = momenta();
    world.tick(40);
    ASSERT_GT(world.bodies[1].vel.length(), 30);
    EXPECT_THAT(momenta().first, near(before.first, 0.01f));
    EXPECT_NEAR(momenta().second, before.second, 0.1f * std::fabs(before.second));
}

TEST(RigidMotion, FrictionHoldsOrSlowsABoxAsCoulombSays) {
    for (const float friction : {0.0f, 0.2f, 0.6f}) {
        RigidWorld world(Vec2{0, 900}.rotated(-0.4f));
        world.add_floor().friction = friction;
        const RigidBody& box = world.add({.pos = {0, -5}, .size = {30, 10}, .friction = friction});
        world.tick(60);
        EXPECT_NEAR(box.vel.x, std::max(0.0f, 900 * (sin(0.4f) - friction * cos(0.4f))), 1) << friction;
    }
}

TEST(RigidMotion, ADiscRollsDownASlopeUnlessItsRollingResistanceHoldsIt) {
    for (const float resistance : {0.0f, 0.1f, 0.3f}) {
        RigidWorld world(Vec2{0, 900}.rotated(-0.2f));
        world.add_floor();
        const RigidBody& disc = world.add({.pos = {0, -10}, .radius = 10, .rolling_resistance = resistance});
        world.tick(60);
        EXPECT_NEAR(disc.vel.x, std::max(0.0f, 600 * (sin(0.2f) - resistance * cos(0.2f))), 1) << resistance;
        EXPECT_NEAR(disc.spin * 10, disc.vel.x, 0.5f);
    }
}

TEST(RigidMotion, ABounceRisesByTheSquareOfTheRestitutionAndNeverMore) {
    for (const RigidBody& shape : {RigidBody{.radius = 10}, RigidBody{.size = {20, 20}}}) {
        for (const float restitution : {0.5f, 1.0f}) {
            RigidWorld world;
            world.add_floor();
            RigidBody& body = world.add(shape);
            body.pos = {0, -210};
            body.restitution = restitution;
            world.tick(45);
            float height = 0;
            for (int i = 0; i < 60; ++i, world.tick()) height = std::max(height, -10 - body.pos.y);
            EXPECT_NEAR(height, 197 * restitution * restitution, 3);
            EXPECT_NEAR(body.spin, 0, 0.05f);
        }
    }
}

TEST(RigidMotion, AConveyorAndAKinematicPlatformCarryABox) {
    RigidWorld world;
    RigidBody& floor = world.add_floor();
    const RigidBody& box = world.add({.pos = {0, -10}, .size = {20, 20}});
    world.tick(60);
    floor.conveyor = 50;
    world.tick(60);
    EXPECT_THAT(box.vel, near({50, 0}, 0.1f));
    floor.conveyor = 0;
    floor.kind = BodyKind::kinematic;
    for (int i = 0; i < 90; ++i, world.tick()) floor.steer_to(world.time, floor.pos + Vec2{-0.5f, -0.25f}, 0);
    EXPECT_THAT(box.vel, near({-30, -15}, 0.2f));
}

// Each floor's top is at y = 0, from x = 0 to 1600.
std::vector<RigidWorld> floors_with_seams() {
    std::vector<RigidWorld> worlds(5);
    worlds[0].tiles = TileGrid({100, 2}, 16);
    worlds[1].tiles = TileGrid({100, 1}, 16);
    std::vector<Vec2> line;
    RigidShape slabs;
    for (int x = 0; x < 100; ++x) {
        for (int y = 0; y < 2; ++y) worlds[0].tiles.set({x, y}, TileShape::solid);
        worlds[1].tiles.set({x, 0}, TileShape::one_way);
        line.push_back({16.0f * float(x), 0});
        slabs += RigidShape::box({16, 16}, {16.0f * float(x) + 8, 8});
        worlds[4].plain.push_back(Body::wall({16.0f * float(x), 0, 16, 16}));
    }
    worlds[2].add_fixed(RigidShape::chain(line));
    worlds[3].add_fixed(slabs);
    return worlds;
}

TEST(RigidSeams, NothingSnagsOnTilesChainsPiecesOrWallsLaidEdgeToEdge) {
    const RigidBody shapes[] = {{.size = {16, 16}},
                                {.radius = 8},
                                {.radius = 8, .size = {12, 0}},
                                {.radius = 2, .size = {20, 12}},
                                {.size = {10, 16}, .can_turn = false}};
    for (const RigidBody& shape : shapes) {
        for (const float speed : {20.0f, 300.0f, 1400.0f}) {
            int kind = 0;
            for (RigidWorld& world : floors_with_seams()) {
                RigidBody& body = world.add(shape);
                body.pos = {40, -8};
                body.vel = {speed, 0};
                body.friction = 0;
                float jolt = 0;
                for (int i = 0; i < 60; ++i) {
                    world.tick();
                    jolt = std::max(
                        {jolt, std::fabs(body.vel.x - speed), std::fabs(body.pos.y + 8) * 4, std::fabs(body.spin) * 4});
                }
                EXPECT_LT(jolt, 1.1f) << "shape " << &shape - shapes << " on floor " << kind << " at " << speed;
                ++kind;
            }
        }
    }
}

TEST(RigidSeams, ACornerThatLandsOnASeamStaysOnTop) {
    for (RigidWorld& world : floors_with_seams()) {
        const RigidBody& diamond = world.add({.pos = {160, -60}, .angle = pi / 4, .size = {10, 10}, .can_turn = false});
        world.tick(90);
        EXPECT_THAT(diamond.pos, near({160, -std::sqrt(50.0f)}, 0.2f));
    }
}

TEST(RigidSeams, ABallRollsThroughSlopesAndABoxSlidesDownAWallOfTiles) {
    RigidWorld world;
    world.tiles =
        TileGrid::from_text({"\\               #", "#\\             /#", "##Dd       uU/###", "#################"}, 16);
    world.tiles.set({14, 1}, TileShape::slope_up);
    world.tiles.set({15, 1}, TileShape::solid);
    const RigidBody& ball = world.add({.pos = {12, 0}, .radius = 6, .friction = 0});
    float furthest = 0;
    for (int i = 0; i < 120; ++i, world.tick()) furthest = std::max(furthest, ball.pos.x);
    EXPECT_GT(furthest, 190);

    RigidWorld shaft({400, 900});
    shaft.tiles = TileGrid({1, 40}, 16);
    for (int y = 0; y < 40; ++y) shaft.tiles.set({0, y}, TileShape::solid);
    const RigidBody& box = shaft.add({.pos = {-6, 10}, .size = {12, 12}, .friction = 0});
    shaft.tick(60);
    EXPECT_THAT(box.vel, near({0, 900}, 0.5f));
}

TEST(RigidSeams, AOneWayPlatformLetsABodyUpAndHoldsIt) {
    RigidWorld world;
    world.add_floor().one_way = true;
    const RigidBody& box = world.add({.pos = {0, 70}, .vel = {0, -500}, .size = {12, 12}});
    world.tick(120);
    EXPECT_THAT(box.pos, near({0, -6}, 0.1f));
}

TEST(RigidSpeed, NothingLeavesACageOfSegmentsOrTiles) {
    for (const bool of_tiles : {false, true}) {
        RigidWorld world;
        if (of_tiles) {
            world.tiles = TileGrid({52, 52}, 4, {-104, -104});
            for (int i = 0; i < 52; ++i) {
                for (const Vec2i cell : {Vec2i{i, 0}, {i, 51}, {0, i}, {51, i}})
                    world.tiles.set(cell, TileShape::solid);
            }
        } else {
            world.add_fixed(
                RigidShape::chain({{-100, -100}, {0, -100}, {100, -100}, {100, 100}, {-100, 100}, {-100, -100}}));
        }
        Rng rng(5);
        const RigidBody shapes[] = {{.radius = 1},
                                    {.size = {3, 3}},
                                    {.size = {40, 2}},
                                    {.radius = 2, .size = {20, 0}},
                                    {.radius = 12, .density = 1},
                                    {.shape = RigidShape::polygon({{0, -6}, {5, 4}, {-5, 4}})}};
        for (int i = 0; i < 18; ++i) {
            RigidBody& body = world.add(shapes[i % 6]);
            body.pos = rng.in_disc(70);
            body.restitution = i < 9 ? 0.8f : 0;
        }
        for (int tick = 0; tick < 300; ++tick) {
            for (RigidBody& body : world.bodies) {
                if (body.kind == BodyKind::fixed) continue;
                const Vec2 middle = body.center_of_mass();
                ASSERT_LT(std::max(std::fabs(middle.x), std::fabs(middle.y)), 100)
                    << "body " << &body - world.bodies.data() << " in tick " << tick << ", tiles " << of_tiles;
                if (!rng.chance(0.05f)) continue;
                body.vel = rng.in_disc(20'000);
                body.spin = rng.range(-60, 60);
            }
            world.tick();
        }
    }
}

TEST(RigidSpeed, ABulletStrikesAThinDynamicPlankAndGivesItItsMomentum) {
    RigidWorld world({0, 0});
    const RigidBody& bullet = world.add({.pos = {-250, 0}, .vel = {30'000, 0}, .radius = 1, .density = 1});
    const RigidBody& plank = world.add({.size = {2, 100}, .density = 1});
    float time = 0;
    world.tick().began<RigidBody, RigidBody>([&](RigidBody&, RigidBody&, auto hit) { time = hit.time; });
    EXPECT_NEAR(time, 0.496f, 0.005f);
    world.tick(3);
    EXPECT_LT(bullet.pos.x, plank.pos.x);
    EXPECT_NEAR(plank.vel.x, 30'000 * pi / (200 + pi), 5);
}

TEST(RigidSpeed, AFastBallIsNotTurnedByACornerThatItMisses) {
    RigidWorld world({0, 0});
    world.add(RigidBody::wall({0, 0, 50, 50}));
    const RigidBody& ball = world.add({.pos = {-75, -5.5f}, .vel = {3000, 0}, .radius = 5});
    world.tick(5);
    EXPECT_THAT(ball.vel, near({3000, 0}));
}

TEST(RigidSpeed, ATimeScaleGivesTheSameMotionInFewerTicks) {
    std::array<RigidWorld, 2> worlds;
    int landings = 0;
    for (RigidWorld& world : worlds) {
        world.add_floor();
        world.add({.pos = {0, -100}, .vel = {40, 0}, .radius = 10, .restitution = 0.9f});
    }
    worlds[0].tick(48);
    worlds[1].time.dt *= 8;
    worlds[1].time.time_scale = 8;
    for (int i = 0; i < 6; ++i) worlds[1].tick().began<RigidBody, RigidBody>([&](auto&, auto&) { ++landings; });
    EXPECT_THAT(worlds[1].bodies[1].pos, near(worlds[0].bodies[1].pos, 1e-3f));
    EXPECT_EQ(landings, 1);

    const Vec2 held = worlds[0].bodies[1].pos;
    worlds[0].time.dt = 0;
    worlds[0].tick(3);
    EXPECT_EQ(worlds[0].bodies[1].pos, held);
}

}  // namespace
