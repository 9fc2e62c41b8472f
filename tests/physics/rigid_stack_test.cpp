#include "physics/rigid_world.hpp"

namespace {

using namespace rondo;
using test::near;
using test::RigidWorld;

void add_pyramid(RigidWorld& world, int rows, float side, float left = 0) {
    for (int row = 0; row < rows; ++row) {
        for (int i = 0; i < rows - row; ++i)
            world.add(
                {.pos = Vec2(Vec2i{2 * i + row, -2 * row - 1}) * (side / 2) + Vec2{left, 0}, .size = {side, side}});
    }
}

// Runs for a minute, and gives the furthest that any body has moved by then.
float drift_in_a_minute(RigidWorld& world) {
    const std::vector<RigidBody> start = world.bodies;
    world.tick(3600);
    float drift = 0;
    for (std::size_t i = 0; i < start.size(); ++i) drift = std::max(drift, distance(start[i].pos, world.bodies[i].pos));
    return drift;
}

TEST(RigidStacks, APyramidOfAHundredRowsStandsForAMinuteAndSleeps) {
    for (const auto& [side, gravity] : {std::pair{32.0f, 320.0f}, {16.0f, 900.0f}}) {
        RigidWorld world({0, gravity});
        world.add_floor();
        add_pyramid(world, 100, side);
        EXPECT_LT(drift_in_a_minute(world), 1.5f * side) << "of a height of 100 boxes of " << side;
        EXPECT_TRUE(world.all_asleep()) << side;
    }
}

TEST(RigidStacks, ATowerOfTwentyStands) {
    RigidWorld world;
    world.add_floor();
    for (int i = 0; i < 20; ++i) world.add({.pos = {i % 2 == 0 ? 0 : 0.5f, -12 - 24.5f * float(i)}, .size = {24, 24}});
    world.tick(600);
    EXPECT_THAT(world.bodies.back().pos, near({0.5f, -468}, 3));
    EXPECT_TRUE(world.all_asleep());
}

TEST(RigidStacks, ABoxHoldsOneFourHundredTimesItsMassEvenIfItIsDropped) {
    for (const float drop : {0.0f, 60.0f}) {
        for (const float side : {16.0f, 320.0f}) {
            RigidWorld world;
            world.add_floor();
            const RigidBody& small = world.add({.pos = {0, -8}, .size = {16, 16}, .density = 1});
            const RigidBody& heavy = world.add(
                {.pos = {0, -16 - side / 2 - drop}, .size = {side, side}, .density = 400 * 256 / (side * side)});
            if (side > 16) world.add({.pos = {100, -8}, .size = {16, 16}, .density = 1}), world.bodies[1].pos.x = -100;
            const Vec2 place = small.pos;
            world.tick(300);
            EXPECT_THAT(small.pos, near(place, 0.5f)) << side << " from " << drop;
            EXPECT_THAT(heavy.pos, near({0, -16 - side / 2}, 0.8f)) << side << " from " << drop;
            EXPECT_TRUE(world.all_asleep());
        }
    }
}

TEST(RigidStacks, AnArchStands) {
    RigidWorld world;
    world.add_floor();
    constexpr int stones = 15;
    for (int i = 0; i < stones; ++i) {
        const Vec2 from = direction(-pi * float(i) / stones);
        const Vec2 to = direction(-pi * float(i + 1) / stones);
        world.add({.shape = RigidShape::polygon({from * 100, from * 130, to * 130, to * 100})});
    }
    EXPECT_LT(drift_in_a_minute(world), 2);
    EXPECT_TRUE(world.all_asleep());
}

TEST(RigidStacks, AHouseOfCardsStands) {
    RigidWorld world;
    world.add_floor().friction = 0.7f;
    constexpr float length = 60;
    constexpr float thick = 1;
    constexpr float lean = 25_deg;
    const float spread = length * sin(lean) + thick * cos(lean);
    const float storey = length * cos(lean) + thick * sin(lean);
    const float pitch = 2 * spread + 2;
    for (int level = 0; level < 5; ++level) {
        const float base = -float(level) * (storey + 2 * thick);
        for (int i = 0; i < 5 - level; ++i) {
            const float x = (float(i) + float(level) / 2) * pitch;
            for (const float side : {-1.0f, 1.0f})
                world.add({.pos = {x + side * spread / 2, base - storey / 2},
                           .angle = -side * lean,
                           .size = {thick, length},
                           .friction = 0.7f});
            if (i < 4 - level)
                world.add({.pos = {x + pitch / 2, base - storey - thick * (i % 2 == 0 ? 0.5f : 1.5f)},
                           .size = {length, thick},
                           .friction = 0.7f});
        }
    }
    EXPECT_LT(drift_in_a_minute(world), 8);
    EXPECT_TRUE(world.all_asleep());
}

struct RigidSleep : testing::Test {
    RigidWorld world;

    // A floor, a stack of two, and a lone box that should sleep through it all.
    void SetUp() override {
        world.add(RigidBody::wall({-50, 0, 100, 20}));
        world.add({.pos = {0, -10}, .size = {20, 20}});
        world.add({.pos = {0, -30}, .size = {20, 20}});
        world.plain.push_back(Body::wall({450, 0, 100, 20}));
        world.add({.pos = {500, -10}, .size = {20, 20}});
        world.tiles = TileGrid::from_text({"#"}, 40, {980, 0});
        world.add({.pos = {1000, -10}, .size = {20, 20}});
        world.tick(60);
        ASSERT_TRUE(world.all_asleep());
    }
    float top_after(int ticks) {
        world.tick(ticks);
        EXPECT_TRUE(world.bodies.back().asleep());
        return world.bodies[world.bodies.size() - 3].pos.y;
    }
};

TEST_F(RigidSleep, EndsWhenTheBodyBeneathIsRemoved) {
    world.bodies.erase(world.bodies.begin() + 1);
    EXPECT_NEAR(top_after(25), -10, 0.2f);
}

TEST_F(RigidSleep, EndsWhenTheFloorIsRemovedMovedOrMasked) {
    const RigidWorld before = world;
    world.bodies.erase(world.bodies.begin());
    EXPECT_GT(top_after(30), 50);
    world = before;
    world.bodies[0].pos.x = 200;
    EXPECT_GT(top_after(30), 50);
    world = before;
    world.bodies[0].mask = 0;
    EXPECT_GT(top_after(30), 50);
}

TEST_F(RigidSleep, EndsWhenAWallOrATileBeneathGoes) {
    world.plain.clear();
    world.tiles.set({0, 0}, TileShape::empty);
    world.tick(30);
    EXPECT_GT(world.bodies[3].pos.y, 50);
    EXPECT_GT(world.bodies[4].pos.y, 50);
    EXPECT_TRUE(world.bodies[2].asleep());
}

TEST_F(RigidSleep, EndsForTheWholeIslandAtAWriteAForceOrABlow) {
    const RigidWorld before = world;
    const auto wakes = [&](auto&& act) {
        world = before;
        act();
        world.tick(2);
        return !world.bodies[1].asleep() && !world.bodies[2].asleep() && world.bodies[3].asleep();
    };
    EXPECT_FALSE(wakes([] {}));
    EXPECT_TRUE(wakes([&] { world.bodies[2].vel.x = 5; }));
    EXPECT_TRUE(wakes([&] { world.bodies[2].apply_torque(1); }));
    EXPECT_TRUE(wakes([&] { world.bodies[2].wake(); }));
    EXPECT_TRUE(wakes([&] { world.bodies[2].size.x = 10; }));
    EXPECT_TRUE(wakes([&] { world.add({.pos = {-20, -30}, .vel = {400, 0}, .radius = 3}); }));
    EXPECT_TRUE(wakes([&] { world.plain.push_back({.pos = {-20, -30}, .vel = {400, 0}, .radius = 3}); }));
    EXPECT_FALSE(wakes([&] { world.add({.pos = {-20, -30}, .vel = {400, 0}, .radius = 3, .sensor = true}); }));
}

TEST_F(RigidSleep, EndsWhenGravityTurns) {
    world.contacts.options.gravity.y = -900;
    world.tick(30);
    EXPECT_LT(world.bodies[4].pos.y, -100);
}

TEST_F(RigidSleep, KeepsItsContactsThroughSleepingAndWaking) {
    for (int i = 0; i < 90; ++i) {
        if (i == 10) world.bodies[2].wake();
        if (i == 20) world.bodies.insert(world.bodies.begin(), {.pos = {0, 900}, .radius = 1, .kind = BodyKind::fixed});
        const ContactView hits = world.tick();
        int touching = 0;
        hits.each<RigidBody, RigidBody>([&](auto&, auto&) { ++touching; });
        hits.began<RigidBody, RigidBody>([&](auto&, auto&) { ADD_FAILURE() << "began in tick " << i; });
        hits.ended<RigidBody, RigidBody>([&](auto*, auto*) { ADD_FAILURE() << "ended in tick " << i; });
        ASSERT_EQ(touching, 2);
        ASSERT_EQ(world.contacts.all().size(), 4U);
    }
    EXPECT_TRUE(world.all_asleep());
}

}  // namespace
