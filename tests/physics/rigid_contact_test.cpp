#include <rondo/base/containers/pool.hpp>

#include "physics/rigid_world.hpp"

namespace {

using namespace rondo;
using test::near;
using test::RigidWorld;
using test::Stepper;

struct RigidCrate {
    RigidBody body;
};

TEST(RigidContacts, ALandingBeginsOnceWithItsSpeedAndEndsWhenTheCrateIsRemoved) {
    Stepper world{{{.gravity = {0, 900}}}};
    const std::vector<RigidBody> ground{
        {.kind = BodyKind::fixed, .shape = RigidShape::chain({{-90, 0}, {-5, 0}, {5, 0}, {90, 0}})}};
    Pool<RigidCrate> crates;
    const Id<RigidCrate> id = crates.add({{.pos = {0, -60}, .size = {20, 20}}});
    int began = 0;
    int struck = 0;
    for (int i = 0; i < 90; ++i) {
        const ContactView hits = world.step(crates, ground);
        hits.began<RigidCrate, const RigidBody>([&](RigidCrate&, const RigidBody&, auto hit) {
            ++began;
            EXPECT_EQ(hit.a, id);
            EXPECT_THAT(hit.normal, near({0, -1}));
            EXPECT_NEAR(hit.speed, 292, 12);
        });
        hits.struck<RigidCrate, const RigidBody>([&](auto&, auto&) { ++struck; });
    }
    EXPECT_EQ(began, 1);
    EXPECT_THAT(struck, testing::AnyOf(1, 2));
    int touching = 0;
    world.contacts.among(crates, ground).each<RigidCrate, const RigidBody>([&](auto&, auto&, auto hit) {
        ++touching;
        EXPECT_NEAR(hit.impulse, 4 * 900 / 60.0f, 0.5f) << "its weight, on all three segments";
    });
    EXPECT_EQ(touching, 1);

    crates.remove(id);
    int ended = 0;
    world.step(crates, ground).ended<RigidCrate, const RigidBody>([&](RigidCrate* crate, const RigidBody* floor) {
        ended += !crate && floor == ground.data() ? 1 : 100;
    });
    EXPECT_EQ(ended, 1);
    world.step(crates, ground);
    EXPECT_TRUE(world.contacts.all().empty());
}

TEST(RigidContacts, APlankThatTopplesStrikesTheFloorThatItAlreadyTouches) {
    RigidWorld world;
    world.add_floor();
    world.add({.pos = {0, -40}, .angle = 0.15f, .size = {6, 80}});
    world.tick(10);
    float hardest = 0;
    for (int i = 0; i < 120; ++i)
        world.tick().struck<RigidBody, RigidBody>(
            [&](auto&, auto&, auto hit) { hardest = std::max(hardest, hit.speed); });
    EXPECT_NEAR(hardest, std::sqrt(3 * 900 * 80.0f), 70);
}

TEST(RigidContacts, ASensorSeesWhatCrossesItAtAnySpeedButNotWhatAWallHasStopped) {
    for (const float speed : {100.0f, 30'000.0f}) {
        RigidWorld world({0, 0});
        const RigidBody& ball = world.add({.vel = {speed, 0}, .radius = 2});
        world.add({.pos = {50, 0}, .size = {2, 40}, .kind = BodyKind::fixed, .sensor = true});
        world.add(RigidBody::wall({100, -20, 2, 40}));
        world.add({.pos = {150, 0}, .size = {2, 40}, .kind = BodyKind::fixed, .sensor = true});
        std::string story;
        for (int i = 0; i < 120; ++i) {
            const ContactView hits = world.tick();
            hits.began<RigidBody, RigidBody>([&](auto&, auto&, auto hit) { story += format_text("+{}", hit.b.index); });
            hits.ended<RigidBody, RigidBody>([&](auto*, auto*, auto hit) { story += format_text("-{}", hit.b.index); });
        }
        EXPECT_EQ(story, speed < 1000 ? "+1-1+2" : "+1+2-1");
        EXPECT_NEAR(ball.pos.x, 98, 0.1f);
    }
}

TEST(RigidContacts, AGridIsOneThingToASlidingBox) {
    RigidWorld world;
    world.tiles = TileGrid::from_text({"########"}, 16);
    world.add({.pos = {10, -10}, .vel = {150, 0}, .size = {12, 12}, .friction = 0});
    std::string story;
    for (int i = 0; i < 90; ++i) {
        const ContactView hits = world.tick();
        hits.began<RigidBody, TileGrid>([&](auto&, auto&) { story += '+'; });
        hits.ended<RigidBody, TileGrid>([&](auto*, auto*) { story += '-'; });
    }
    EXPECT_EQ(story, "+-");
}

TEST(RigidAndPlain, ABodyAndARigidBodyExchangeMomentum) {
    RigidWorld world({0, 0});
    const Body& puck =
        world.plain.emplace_back(Body{.pos = {-40, 0}, .vel = {200, 0}, .radius = 5, .mass = 4, .restitution = 1});
    const RigidBody& box = world.add({.size = {20, 20}});
    int began = 0;
    for (int i = 0; i < 30; ++i) world.tick().began<Body, RigidBody>([&](Body&, RigidBody&) { ++began; });
    EXPECT_EQ(began, 1);
    EXPECT_THAT(puck.vel, near({0, 0}, 1));
    EXPECT_THAT(box.vel, near({200, 0}, 1));
}

TEST(RigidAndPlain, TheyStackInAnyOrderOnTiles) {
    RigidWorld world;
    world.tiles = TileGrid::from_text({"####"}, 16, {-32, 0});
    for (const float y : {-10.0f, -50.0f, -70.0f})
        world.plain.push_back({.pos = {0, y}, .size = {20, 20}, .mass = 4, .friction = 0.5f});
    for (const float y : {-30.0f, -90.0f}) world.add({.pos = {0, y}, .size = {20, 20}});
    world.tick(300);
    EXPECT_THAT(world.plain[0].pos, near({0, -10}, 0.3f));
    EXPECT_THAT(world.plain[2].pos, near({0, -70}, 1));
    EXPECT_THAT(world.bodies[1].pos, near({0, -90}, 1));
    EXPECT_THAT(world.plain[2].vel, near({0, 0}, 0.5f));
}

TEST(RigidAndPlain, AKinematicBodyPushesACrateAndACrateCannotPushABodyThroughAWall) {
    RigidWorld world({0, 0});
    Body& hero = world.plain.emplace_back(Body{.pos = {-30, 0}, .size = {10, 30}, .kind = BodyKind::kinematic});
    const RigidBody& crate = world.add({.size = {20, 20}, .drag = 20});
    for (int i = 0; i < 60; ++i) {
        hero.move_to(world.next(), hero.pos + Vec2{1, 0});
        world.contacts.step(world.time, world.bodies, world.plain);
    }
    EXPECT_NEAR(crate.pos.x, 45, 0.3f);

    RigidWorld trap({0, 0});
    trap.plain = {{.radius = 4}, Body::wall({10, -50, 2, 100})};
    trap.add({.pos = {-60, 0}, .vel = {900, 0}, .size = {30, 30}, .density = 0.05f});
    trap.tick(60);
    EXPECT_LT(trap.plain[0].pos.x, 6.5f);
}

TEST(RigidAndPlain, AFastBodyMeetsWhatLiesBeforeACrateAndNothingBehindIt) {
    for (const float scale : {1.0f, 3.0f}) {
        RigidWorld world({0, 0});
        world.time = {scale / 60, 0, scale};
        world.plain = {{.vel = {12'000 / scale, 0}, .radius = 2},
                       {.pos = {53, 0}, .size = {2, 40}, .kind = BodyKind::fixed, .sensor = true},
                       {.pos = {120, 0}, .size = {2, 40}, .kind = BodyKind::fixed, .sensor = true},
                       {.pos = {130, 0}, .radius = 4}};
        world.add({.pos = {100, 0}, .size = {10, 40}, .density = 100});
        std::string story;
        const ContactView hits = world.tick();
        hits.each<Body, Body>(
            [&](Body&, Body&, auto hit) { story += format_text("{} at {:.2f}", hit.b.index, hit.time); });
        hits.began<Body, RigidBody>([&](Body&, RigidBody&) { story += ", the crate"; });
        EXPECT_EQ(story, "1 at 0.25, the crate") << scale;
        EXPECT_NEAR(world.plain[0].pos.x, 93, 0.3f);
        EXPECT_EQ(world.plain[3].vel, Vec2{});
    }
}

TEST(RigidAndPlain, AWallKeepsAFastBodyFromTheCrateBehindItAtAnyTimeScale) {
    for (const float scale : {1.0f, 2.0f, 8.0f}) {
        RigidWorld world({0, 0});
        world.time = {scale / 60, 0, scale};
        world.plain = {{.vel = {12'000 / scale, 0}, .radius = 2}, Body::wall({40, -50, 2, 100})};
        const RigidBody& crate = world.add({.pos = {170, 0}, .size = {20, 20}});
        int struck = 0;
        world.tick().began<Body, Body>([&](Body&, Body&) { ++struck; });
        EXPECT_EQ(struck, 1) << scale;
        EXPECT_NEAR(world.plain[0].pos.x, 38, 0.1f) << scale;
        EXPECT_EQ(crate.vel, Vec2{}) << scale;
    }
}

TEST(RigidAndPlain, ABodyFallsOnACrateAlikeAtAnyTimeScale) {
    std::array<RigidWorld, 2> worlds;
    for (RigidWorld& world : worlds) {
        world.add_floor();
        world.add({.pos = {0, -10}, .size = {20, 20}});
        world.plain = {{.pos = {0, -100}, .radius = 5, .restitution = 0.5f}};
    }
    worlds[0].tick(32);
    worlds[1].time = {8.0f / 60, 0, 8};
    worlds[1].tick(4);
    ASSERT_LT(worlds[0].plain[0].vel.y, -30) << "it has bounced";
    EXPECT_THAT(worlds[1].plain[0].pos, near(worlds[0].plain[0].pos, 0.01f));
}

TEST(RigidAndPlain, FixedGroundSlowsABodyNoMoreForTheCrateThatItCarries) {
    RigidWorld world;
    world.add_floor().conveyor = -50;
    world.plain = {{.pos = {0, -10}, .vel = {100, 0}, .size = {40, 20}},
                   {.pos = {500, -10}, .vel = {100, 0}, .size = {40, 20}}};
    world.add({.pos = {0, -25}, .vel = {100, 0}, .size = {10, 10}});
    world.tick(60);
    for (const Body& sledge : world.plain) EXPECT_NEAR(sledge.vel.x, 100, 0.1f);
}

const std::vector<RigidBody>& rigid_valley() {
    static const std::vector<RigidBody> solids{
        {.kind = BodyKind::fixed,
         .shape = RigidShape::polygon({{-200, -100}, {0, 0}, {200, -100}, {200, 50}, {-200, 50}})}};
    return solids;
}

TEST(RigidAndPlain, ABodyMeetsTheTrueShapeOfAFixedPolygon) {
    Stepper world{{{.gravity = {0, 900}}}};
    Body ball{.pos = {-150, -300}, .vel = {0, 5000}, .radius = 10, .drag = 5};
    int began = 0;
    for (int i = 0; i < 600; ++i) {
        world.step(ball, rigid_valley()).began<Body, const RigidBody>([&](auto&, auto&) { ++began; });
        ASSERT_LT(ball.pos.y, -std::fabs(ball.pos.x) / 2 - 10.9f);
    }
    EXPECT_THAT(ball.pos, near({0, -10 * std::sqrt(1.25f)}, 0.1f));
    EXPECT_GE(began, 1);
}

TEST(RigidAndPlain, ACharacterWalksOverPolygonsAndChains) {
    const std::vector<RigidBody> chain{
        {.kind = BodyKind::fixed,
         .shape = RigidShape::chain({{-200, -100}, {-100, -50}, {0, 0}, {100, -50}, {200, -100}})}};
    for (const std::vector<RigidBody>* ground : {&rigid_valley(), &chain}) {
        Body hero{.pos = {-180, -110}, .size = {10, 20}};
        Step time;
        SlideResult footing;
        for (int i = 0; i < 210; ++i, ++time.count) {
            hero.vel = {i < 30 ? 0 : 120.0f, hero.vel.y + 15};
            footing = move_and_slide(time, hero, {*ground});
            ASSERT_TRUE(i < 30 || (footing.on_floor && !footing.on_wall)) << "at " << hero.pos;
        }
        EXPECT_THAT(hero.pos, near({180, -102.5f}, 0.1f));
    }
}

TEST(RigidAndPlain, ACharacterRidesARigidPlatform) {
    Stepper world;
    RigidBody lift{.vel = {30, -20}, .size = {100, 10}, .kind = BodyKind::kinematic};
    Body hero{.pos = {0, -15}, .size = {10, 20}, .kind = BodyKind::kinematic};
    for (int i = 0; i < 60; ++i) {
        hero.vel.y += 15;
        move_and_slide(world.next(), hero, {lift});
        world.contacts.step(world.time, lift, hero);
    }
    EXPECT_THAT(hero.pos, near({29.5f, -34.7f}, 0.2f));
}

}  // namespace
