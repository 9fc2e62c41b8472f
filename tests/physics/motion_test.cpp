#include <cmath>
#include <string>
#include <vector>

#include <rondo/base/math/rng.hpp>

#include "physics/stepper.hpp"

namespace {

using namespace rondo;
using test::near;
using test::Stepper;
using testing::ElementsAre;
using enum BodyKind;

Stepper falling() { return {.contacts{{.gravity = {0, 900}}}}; }

TEST(Separation, SharesTheWholeOverlapByMass) {
    const auto parted = [](Body a, Body b) {
        a.radius = b.radius = 10;
        b.pos = {15, 0};
        Stepper().step(a, b);
        EXPECT_EQ(a.vel, Vec2());
        return Vec2{a.pos.x, b.pos.x};
    };
    EXPECT_EQ(parted({}, {}), Vec2(-2.5f, 17.5f));
    EXPECT_EQ(parted({.kind = fixed}, {}), Vec2(0, 20));
    EXPECT_EQ(parted({}, {.kind = kinematic}), Vec2(-5, 15));
    EXPECT_THAT(parted({.mass = 4}, {}), near({-1, 19}));
    EXPECT_EQ(parted({.sensor = true}, {}), Vec2(0, 15));
    EXPECT_EQ(parted({.kind = kinematic}, {.kind = fixed}), Vec2(0, 15));
}

TEST(Separation, CirclesOnOneSpotPartAlongX) {
    std::vector<Body> bodies(2, {.pos = {5, 5}, .radius = 10});
    Stepper().step(bodies);
    EXPECT_EQ(bodies[0].pos, Vec2(-5, 5));
    EXPECT_EQ(bodies[1].pos, Vec2(15, 5));
}

TEST(Bounce, FollowsNewtonsLawOfRestitution) {
    Body light{.vel = {100, 0}, .radius = 10, .restitution = 0.5f};
    Body heavy{.pos = {21, 0}, .radius = 10, .mass = 3};
    Stepper world;
    world.step(light, heavy);
    // They part at half of 100, with a momentum of 100.
    EXPECT_THAT(light.vel, near({-12.5f, 0}));
    EXPECT_THAT(heavy.vel, near({37.5f, 0}));
    EXPECT_NEAR(world.contacts.all()[0].impulse, 112.5f, 1e-3f);
}

TEST(Bounce, ReflectsOffAWallAndPassesDownARow) {
    Body ball{.pos = {0, -6}, .vel = {50, 120}, .radius = 5, .restitution = 1};
    Body floor = Body::wall({-50, 0, 100, 10});
    Stepper().step(ball, floor);
    EXPECT_THAT(ball.vel, near({50, -120}));

    std::vector<Body> cradle;
    for (const float x : {-0.5f, 10.0f, 20.0f, 30.0f}) cradle.push_back({.pos = {x, 0}, .radius = 5, .restitution = 1});
    cradle[0].vel = {60, 0};
    Stepper().run(3, cradle);
    for (int i = 0; i < 4; ++i) EXPECT_THAT(cradle[i].vel, near({i == 3 ? 60.0f : 0, 0}));
}

TEST(Bounce, ABouncyBallRisesByTheSquareOfItsRestitutionAndComesToRest) {
    Body ball{.pos = {0, -405}, .radius = 5, .restitution = 0.5f};
    Body floor = Body::wall({-50, 0, 100, 10});
    Stepper world = falling();
    while (ball.vel.y >= 0 && world.time.count < 100) world.step(ball, floor);
    while (ball.vel.y < 0) world.step(ball, floor);
    EXPECT_NEAR(-5 - ball.pos.y, 100, 0.5f);
    world.run(200, ball, floor);
    EXPECT_THAT(ball.pos, near({0, -5}, 0.01f));
    EXPECT_THAT(ball.vel, near({}, 0.01f));
}

TEST(Bounce, ComesToRestAtAnyGravityScale) {
    for (const float scale : {0.2f, 10.0f}) {
        Body ball{.pos = {0, -25}, .radius = 5, .restitution = 0.6f, .gravity_scale = scale};
        Body floor = Body::wall({-50, 0, 100, 10});
        falling().run(300, ball, floor);
        EXPECT_THAT(ball.vel, near({}, 0.01f)) << scale;
    }
}

TEST(Bounce, ASlowBlowBetweenFallingBodiesIsNotTakenForWeight) {
    Body left{.vel = {20, 0}, .radius = 5, .restitution = 1};
    Body right{.pos = {11, 0}, .radius = 5, .restitution = 1};
    falling().run(10, left, right);
    EXPECT_NEAR(left.vel.x, 0, 0.01f);
    EXPECT_NEAR(right.vel.x, 20, 0.01f);
}

TEST(Bounce, ABatAddsTwiceItsSpeed) {
    Body bat{.vel = {100, 0}, .size = {10, 40}, .kind = kinematic};
    Body ball{.pos = {20, 15}, .vel = {-200, 0}, .radius = 5, .restitution = 1};
    Body floor = Body::wall({-500, 20, 1000, 10});
    falling().run(10, bat, ball, floor);
    EXPECT_THAT(ball.vel, near({400, 0}, 0.1f));
}

TEST(Bounce, AnElasticBallKeepsItsHeightOnABoxAndOnTiles) {
    TileGrid tiles({400, 1}, 16, {-100, 0});
    for (int x = 0; x < 400; ++x) tiles.set({x, 0}, TileShape::solid);
    const auto check = [](auto floor) {
        for (const float radius : {3.0f, 20.0f}) {  // swept, and not
            Body ball{.pos = {0, -200 - radius}, .vel = {77, 0}, .radius = radius, .restitution = 1};
            Stepper world = falling();
            world.run(3600, ball, floor);
            float height = 0;
            for (int tick = 0; tick < 100; ++tick) {
                world.step(ball, floor);
                height = std::max(height, -ball.pos.y - radius);
            }
            EXPECT_NEAR(height, 200, 2) << radius;
            EXPECT_NEAR(ball.vel.x, 77, 0.01f) << radius;
        }
    };
    check(tiles);
    check(Body::wall(tiles.bounds()));
}

TEST(Bounce, PassesDownARowWithHairlineGaps) {
    std::vector<Body> balls{{.pos = {-12, 0}, .vel = {240, 0}, .radius = 5, .restitution = 0.9f},
                            {.pos = {0, 0}, .radius = 5, .restitution = 0.9f},
                            {.pos = {11.2f, 0}, .radius = 6, .restitution = 0.9f}};
    Stepper().run(3, balls);
    // Each blow between equal masses passes on (1 + e) / 2 of the speed.
    EXPECT_NEAR(balls[2].vel.x, 240 * 0.95f * 0.95f, 0.5f);
}

TEST(Forces, GravityAndDragActOnDynamicBodiesAlone) {
    std::vector<Body> bodies{{.gravity_scale = 0.5f},
                             {.vel = {100, 0}, .drag = 1, .gravity_scale = 0},
                             {.vel = {100, 0}, .kind = kinematic, .drag = 1},
                             {.vel = {100, 0}, .kind = fixed}};
    for (Body& body : bodies) body.mask = 0;
    falling().run(60, bodies);
    EXPECT_NEAR(bodies[0].vel.y, 450, 0.01f);
    EXPECT_NEAR(bodies[0].pos.y, 225, 4);
    EXPECT_NEAR(bodies[1].vel.x, 100 / std::exp(1.0f), 0.5f);
    EXPECT_THAT(bodies[2].pos, near({100, 0}, 0.001f));
    EXPECT_EQ(bodies[3].pos, Vec2());
}

TEST(Friction, StopsACrateInCoulombsDistance) {
    for (const float speed : {200.0f, 900.0f}) {
        Body crate{.pos = {20, -5}, .vel = {speed, 0}, .size = {10, 10}, .friction = 0.5f};
        TileGrid floor({100, 1}, 16);
        for (int x = 0; x < 100; ++x) floor.set({x, 0}, TileShape::solid);
        falling().run(150, crate, floor);
        EXPECT_NEAR(crate.pos.x - 20, speed * speed / (2 * 0.5f * 900), speed / 60);
        EXPECT_THAT(crate.vel, near({}, 0.01f));
    }
}

TEST(Friction, HoldsACrateOnASlopeOnlyAboveTheSlopesTangent) {
    const auto slip = [](float friction) {
        Body crate{.pos = {120, 44}, .size = {16, 16}, .friction = friction};
        const auto slope = TileGrid::from_text({"uU"}, 96);
        Stepper world = falling();
        world.run(30, crate, slope);
        const Vec2 settled = crate.pos;
        world.run(20, crate, slope);
        return distance(settled, crate.pos);
    };
    EXPECT_LT(slip(0.6f), 0.01f);
    EXPECT_GT(slip(0.4f), 5);
}

TEST(Friction, APlatformCarriesACrateHoweverItIsMoved) {
    for (const bool steered : {false, true}) {
        Body crate{.pos = {0, -10}, .size = {10, 10}, .friction = 1};
        Body lift{.vel = steered ? Vec2{} : Vec2{30, -30}, .size = {100, 10}, .kind = kinematic};
        Stepper world = falling();
        for (int i = 0; i < 60; ++i) {
            world.next();
            if (steered) lift.move_to(world.time, lift.pos + Vec2{0.5f, -0.5f});
            world.contacts.step(world.time, crate, lift);
        }
        EXPECT_THAT(crate.pos, near({30, -40}, 0.3f));
    }
}

TEST(Piles, AStackOfTenBoxesComesToRest) {
    for (const float drop : {0.0f, 3.0f, 40.0f}) {
        for (const float restitution : {0.0f, 0.3f}) {
            SCOPED_TRACE(format_text("drop {}, restitution {}", drop, restitution));
            std::vector<Body> boxes;
            for (int i = 0; i < 10; ++i) {
                const auto level = static_cast<float>(i);
                boxes.push_back({.pos = {level / 2, -8 - level * (16 + drop) - drop},
                                 .size = {16, 16},
                                 .restitution = restitution,
                                 .friction = 0.5f});
            }
            Body floor = Body::wall({-100, 0, 200, 10});
            Stepper world = falling();
            world.run(240, boxes, floor);
            for (int tick = 0; tick < 60; ++tick) {
                world.step(boxes, floor);
                for (int i = 0; i < 10; ++i) {
                    const auto level = static_cast<float>(i);
                    ASSERT_THAT(boxes[i].pos, near({level / 2, -8 - level * 16}, 0.02f));
                    ASSERT_THAT(boxes[i].vel, near({}, 0.01f));
                }
                ASSERT_EQ(world.contacts.all().size(), 10U);
                for (const BodyContact& contact : world.contacts.all()) ASSERT_EQ(contact.phase, ContactPhase::stay);
            }
            // The floor bears the weight of ten.
            EXPECT_NEAR(world.contacts.all()[1].impulse, 10 * 900 / 60.0f, 0.1f);
        }
    }
}

TEST(Piles, AHeapOfBallsSettlesInsideItsBin) {
    Rng rng(3);
    std::vector<Body> balls;
    for (int i = 0; i < 200; ++i) {
        const Vec2 place = Vec2(Vec2i{i % 14, -i / 14}) * 14 + Vec2{8, -10} + rng.in_disc(1);
        balls.push_back({.pos = place, .radius = rng.range(4, 6), .friction = 0.3f});
    }
    std::vector bin{Body::wall({-2, -400, 2, 400}), Body::wall({200, -400, 2, 400}), Body::wall({-2, 0, 204, 2})};
    falling().run(400, balls, bin);
    for (const Body& ball : balls) {
        ASSERT_TRUE(Rect(0, -400, 200, 400).grown(0.2f - ball.radius).contains(ball.pos)) << ball.pos;
        ASSERT_LT(ball.vel.length(), 1);
        for (const Body& other : balls) {
            ASSERT_TRUE(&ball == &other || distance(ball.pos, other.pos) > ball.radius + other.radius - 0.3f);
        }
    }
}

TEST(Piles, ATallStackLandsInOrderAndComesToRest) {
    std::vector<Body> boxes;
    boxes.reserve(30);
    for (int i = 0; i < 30; ++i) boxes.push_back({.pos = Vec2i{0, -8 - 17 * i}, .size = {16, 16}, .friction = 0.5f});
    Body floor = Body::wall({-100, 0, 200, 10});
    falling().run(400, boxes, floor);
    for (int i = 0; i < 30; ++i) {
        EXPECT_THAT(boxes[i].pos, near(Vec2i{0, -8 - 16 * i}, 0.1f));
        EXPECT_THAT(boxes[i].vel, near({}, 0.1f));
    }
}

TEST(Piles, ALightBoxBearsOneAThousandTimesItsMass) {
    std::vector<Body> boxes{{.pos = {0, -8}, .size = {16, 16}}, {.pos = {0, -100}, .size = {16, 16}, .mass = 1000}};
    Body floor = Body::wall({-100, 0, 200, 2});
    falling().run(120, boxes, floor);
    EXPECT_THAT(boxes[0].pos, near({0, -8}, 0.05f));
    EXPECT_THAT(boxes[1].pos, near({0, -24}, 0.05f));
}

TEST(Piles, ADeepHeapDoesNotBoil) {
    for (const auto& [count, friction] : {std::pair{300, 0.0f}, {1000, 0.5f}}) {
        Rng rng(1);
        std::vector<Body> balls;
        for (int i = 0; i < count; ++i) {
            const Vec2 place = Vec2(Vec2i{1 + i % 18, -1 - i / 18}) * 20 + rng.in_disc(1);
            balls.push_back({.pos = place, .radius = 7, .friction = friction});
        }
        std::vector bin{Body::wall({-20, -2000, 20, 2000}), Body::wall({400, -2000, 20, 2000}),
                        Body::wall({-20, 0, 440, 20})};
        Stepper world = falling();
        world.run(450, balls, bin);
        float travel = 0;
        for (const Body& ball : balls)
            travel += distance(detail::unsealed(ball.trail).from, ball.pos) / static_cast<float>(count);
        EXPECT_LT(travel, 0.1f) << count;
        for (const BodyContact& contact : world.contacts.all()) ASSERT_LT(contact.depth, 1) << count;
    }
}

TEST(Piles, ACrowdThatPressesOnAWallPacksWithoutOverlap) {
    Rng rng(1);
    std::vector<Body> crowd;
    crowd.reserve(600);
    for (int i = 0; i < 600; ++i) crowd.push_back({.pos = rng.point_in(Rect{-400, -200, 380, 400}), .radius = 5});
    Body wall = Body::wall({0, -400, 2, 800});
    Stepper world;
    for (int tick = 0; tick < 300; ++tick) {
        for (Body& body : crowd) body.vel = (Vec2{50, 0} - body.pos).normalized() * 200;
        world.step(crowd, wall);
    }
    float nearest_neighbour = 0;
    for (const Body& body : crowd) {
        ASSERT_LT(body.pos.x, -4);
        float least = 10;
        for (const Body& other : crowd)
            least = &other == &body ? least : std::min(least, distance(body.pos, other.pos));
        nearest_neighbour += least / 600;
    }
    EXPECT_GT(nearest_neighbour, 9.5f);
}

TEST(Sweeps, AFastBodyStopsAtAThinWallAndLeavesItAgain) {
    Body bullet{.vel = {6000, 0}, .radius = 2, .restitution = 1};
    Body wall = Body::wall({50, -20, 2, 40});
    Stepper world;
    world.step(bullet, wall);
    ASSERT_EQ(world.contacts.all().size(), 1U);
    EXPECT_NEAR(world.contacts.all()[0].time, 0.48f, 1e-6f);
    EXPECT_THAT(world.contacts.all()[0].point, near({50, 0}));
    EXPECT_THAT(bullet.pos, near({48, 0}));
    world.step(bullet, wall);
    EXPECT_THAT(bullet.pos, near({-52, 0}));
}

TEST(Sweeps, FastBodiesMeetWhereTheirPathsCrossAtOneMoment) {
    const auto hits = [](float enemy_y) {
        Body bullet{.vel = {6000, 0}, .radius = 1, .sensor = true};
        Body enemy{.pos = {50, enemy_y}, .vel = {0, 6000}, .radius = 3};
        Stepper world;
        world.step(bullet, enemy);
        return world.contacts.all().size();
    };
    EXPECT_EQ(hits(-50), 1U);
    EXPECT_EQ(hits(-20), 0U);
    EXPECT_EQ(hits(-100), 0U);

    Body left{.vel = {6000, 0}, .radius = 2, .restitution = 1};
    Body right{.pos = {104, 0}, .vel = {-6000, 0}, .radius = 2};
    Stepper().step(left, right);
    EXPECT_THAT(left.pos, near({50, 0}));
    EXPECT_THAT(right.vel, near({6000, 0}, 0.01f));
}

TEST(Sweeps, ASensorCrossesAllInOrderAndASolidBulletNothingBehindAWall) {
    const auto struck = [](bool sensor) {
        Body bullet{.vel = {6000, 0}, .radius = 1, .sensor = sensor};
        std::vector<Body> targets{
            {.pos = {80, 0}, .radius = 3}, Body::wall({50, -9, 0, 18}), {.pos = {20, 0}, .radius = 3, .sensor = true}};
        std::vector<std::uint32_t> order;
        Stepper world;
        world.step(bullet, targets).each(bullet, targets, [&](Body&, Body&, auto hit) {
            order.push_back(hit.b.index);
        });
        return order;
    };
    EXPECT_THAT(struck(true), ElementsAre(2, 1, 0));
    EXPECT_THAT(struck(false), ElementsAre(2, 1));
}

TEST(Sweeps, AFastPaddleDrivesABallAhead) {
    Body paddle{.vel = {6000, 0}, .size = {2, 40}, .kind = kinematic};
    Body ball{.pos = {30, 0}, .radius = 4};
    Stepper().step(paddle, ball);
    EXPECT_THAT(ball.pos, near({105, 0}));
    EXPECT_THAT(ball.vel, near({6000, 0}, 0.01f));
}

TEST(Seams, ABodyPressedToAWallOfPiecesSlidesFreely) {
    TileGrid tiles({1, 50}, 16);
    std::vector<Body> pieces;
    for (int y = 0; y < 50; ++y) {
        tiles.set({0, y}, TileShape::solid);
        pieces.push_back(Body::wall(tiles.bounds({0, y})));
    }
    const auto slide = [](Body body, Vec2 vel, auto& wall) {
        SCOPED_TRACE(format_text("radius {}, from {}, pushing {}", body.radius, body.pos.y, vel.x));
        const Vec2 start = body.pos;
        Stepper world;
        for (int i = 0; i < 120; ++i) {
            body.vel = vel;
            world.step(body, wall);
            ASSERT_FALSE(world.contacts.all().empty());
            for (const BodyContact& contact : world.contacts.all()) {
                ASSERT_THAT(contact.normal, near({-1, 0})) << "in tick " << i;
            }
        }
        EXPECT_THAT(body.pos, near(start + Vec2{0, vel.y * 2}, 0.01f));
    };
    for (const float y : {10.0f, 10.3f}) {
        for (const Vec2 vel : {Vec2{15, 120}, Vec2{120, 120}, Vec2{300, 120}, Vec2{900, 120}, Vec2{300, 360}}) {
            for (const Body& body : {Body{.pos = {-6, y}, .size = {12, 12}}, Body{.pos = {-6, y}, .radius = 6}}) {
                slide(body, vel, tiles);
                slide(body, vel, pieces);
            }
        }
    }
}

TEST(OneWay, ABodyRisesThroughAndLandsOnTop) {
    const auto tiles = TileGrid::from_text({"---"}, 16);
    Body plank{.pos = {24, 2}, .size = {48, 4}, .kind = fixed, .one_way = true};
    const auto jump = [](auto& platform, float speed) {
        Body ball{.pos = {16, 30}, .vel = {0, -speed}, .radius = 5};
        falling().run(200, platform, ball);
        EXPECT_THAT(ball.pos, near({16, -5}, 0.01f));
    };
    for (const float speed : {300.0f, 900.0f}) jump(tiles, speed), jump(plank, speed);
}

TEST(Tiles, AContactNamesItsCell) {
    auto bricks = TileGrid::from_text({"...", "..#"}, 16, {100, 100});
    Body ball{.pos = {0, 124}, .vel = {60'000, 0}, .radius = 2};
    Stepper world;
    world.step(bricks, ball).each(ball, bricks, [](Body&, TileGrid& grid, auto hit) {
        grid.set(grid.cell_of(hit.b.index), TileShape::empty);
    });
    EXPECT_THAT(ball.pos, near({130, 124}));
    EXPECT_EQ(bricks.at({2, 1}), TileShape::empty);
    EXPECT_DEATH(static_cast<void>(TileGrid::from_text({"#?"}, 16)), "column 1 of row 0 is no tile");
    EXPECT_DEATH(TileGrid({100'000, 100'000}, 16), "cannot have 100000 by 100000 cells");
    EXPECT_DEATH(bricks.set({3, 0}, TileShape::solid), "check contains");
}

TEST(Tiles, ASlidingCrateTouchesOnlyTheCellsThatItIsOn) {
    TileGrid floor({100, 1}, 16);
    for (int x = 0; x < 100; ++x) floor.set({x, 0}, TileShape::solid);
    Body crate{.pos = {20, -8}, .vel = {370, 0}, .size = {16, 16}};
    Stepper world = falling();
    for (int tick = 0; tick < 200; ++tick) {
        world.step(crate, floor);
        ASSERT_FALSE(world.contacts.all().empty());
        for (const BodyContact& contact : world.contacts.all()) {
            if (contact.phase == ContactPhase::end) continue;
            ASSERT_TRUE(floor.bounds(floor.cell_of(contact.b.index)).overlaps(crate.bounds().grown(0.3f))) << tick;
        }
    }
    EXPECT_EQ(crate.vel.x, 370);
}

TEST(Tiles, ABoxThatSlidesOverAFloorBeginsAndEndsOnceAndVisitsEachCell) {
    for (const float speed : {120.0f, -120.0f, 700.0f}) {
        const auto floor = TileGrid::from_text({"########"}, 16);
        Body box{.pos = {speed > 0 ? 6.0f : 122.0f, -6}, .vel = {speed, 0}, .size = {12, 12}};
        Stepper world = falling();
        std::string events;
        std::vector<std::uint32_t> entered;
        for (int tick = 0; tick < 90; ++tick) {
            const ContactView hits = world.step(floor, box);
            hits.began(box, floor, [&](Body&, const TileGrid&) { events += "began;"; });
            hits.ended(floor, box, [&](const TileGrid*, Body*) { events += "ended;"; });
            hits.each(box, floor, [&](Body&, const TileGrid&, auto hit) {
                if (hit.phase == ContactPhase::begin) entered.push_back(hit.b.index);
            });
        }
        EXPECT_EQ(events, "began;ended;") << speed;
        EXPECT_THAT(entered, testing::UnorderedElementsAre(0, 1, 2, 3, 4, 5, 6, 7)) << speed;
    }
}

TEST(Tiles, EachBodyBeginsWithEachGridOnceAndWithItsWholeImpulse) {
    const auto left = TileGrid::from_text({"####"}, 16);
    const auto right = TileGrid::from_text({"####"}, 16, {64, 0});
    std::vector<Body> boxes{{.pos = {20, -5}, .vel = {0, 120}, .size = {30, 8}, .mass = 2},
                            {.pos = {64, -5}, .vel = {0, 120}, .size = {40, 8}, .mass = 3}};
    Stepper world;
    std::vector<std::uint32_t> landed;
    std::vector<float> impulses(2);
    world.step(boxes, left, right).began<const TileGrid>(boxes, [&](Body&, const TileGrid&, auto hit) {
        landed.push_back(hit.a.index);
        impulses[hit.a.index] += hit.impulse;
    });
    EXPECT_THAT(landed, ElementsAre(0, 1, 1));
    EXPECT_THAT(impulses, ElementsAre(testing::FloatNear(240, 0.01f), testing::FloatNear(360, 0.01f)));

    // A jump to cells that it did not touch is no new contact either.
    boxes.pop_back();
    boxes[0] = {.pos = {8, -4}, .size = {8, 8}};
    world.step(boxes, left, right);
    boxes[0].place({56, -4});
    const ContactView hits = world.step(boxes, left, right);
    hits.began(boxes, left, [](Body&, const TileGrid&) { ADD_FAILURE() << "began"; });
    hits.ended(boxes, left, [](Body*, const TileGrid*) { ADD_FAILURE() << "ended"; });
}

TEST(TimeScale, FourTimesIsFourOrdinaryStepsAndReportsWhatPassedInThem) {
    std::vector<Body> slow{{.pos = {0, -20}, .vel = {30, 0}, .radius = 5, .restitution = 0.8f},
                           Body::wall({-99, 0, 999, 9})};
    std::vector<Body> quick = slow;
    falling().run(120, slow);
    Stepper world = falling();
    world.time = {.dt = 4.0f / 60, .count = 0, .time_scale = 4};
    int bounces = 0;
    for (int i = 0; i < 30; ++i) world.step(quick).began(quick, quick, [&](Body&, Body&) { ++bounces; });
    EXPECT_EQ(quick[0].pos, slow[0].pos);
    EXPECT_GE(bounces, 5);
    EXPECT_THAT(quick[0].at({.alpha = 0, .count = 30}) - quick[0].pos,
                testing::FieldsAre(testing::FloatNear(-2, 1e-3f), testing::_));
}

TEST(TimeScale, ZeroFreezesAPile) {
    std::vector<Body> bodies{{.pos = {0, -5}, .radius = 5}, {.pos = {0, -15}, .radius = 5}, Body::wall({-9, 0, 18, 9})};
    Stepper world = falling();
    world.run(60, bodies);
    world.time.dt = world.time.time_scale = 0;
    world.run(5, bodies);
    EXPECT_THAT(bodies[1].pos, near({0, -15}, 0.01f));
    EXPECT_THAT(bodies[1].vel, near({}, 0.01f));
    EXPECT_EQ(world.contacts.all().size(), 2U);
}

}  // namespace
