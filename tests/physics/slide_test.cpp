#include <cmath>
#include <limits>
#include <vector>

#include <rondo/base/math/rng.hpp>

#include "physics/stepper.hpp"

namespace {

using namespace rondo;
using test::near;
using enum BodyKind;

// A character under gravity, with the platforms that move before it does.
struct Course {
    TileGrid tiles{};
    Body hero{.size = {12, 12}};
    std::vector<Body> platforms{};
    SlideResult last{};
    Step time{.count = 0};

    void walk(float speed, int ticks = 1, const SlideOptions& options = {}) {
        for (int i = 0; i < ticks; ++i) {
            ++time.count;
            for (Body& platform : platforms) platform.move(time);
            hero.vel = {speed, hero.vel.y + 900 * time.dt};
            last = move_and_slide(time, hero, {tiles, platforms, hero}, options);
        }
    }
};

Course room() {
    return {TileGrid::from_text({"#####", "#...#", "#...#", "#####"}, 16), {.pos = {40, 30}, .size = {12, 12}}};
}

TEST(MoveAndSlide, FlagsTheFloorAWallAndTheCeiling) {
    Course course = room();
    course.walk(0);
    EXPECT_FALSE(course.last.on_floor || course.last.on_wall || course.last.on_ceiling);

    course.walk(120, 30);
    EXPECT_THAT(course.hero.pos, near({58, 42}));
    EXPECT_EQ(course.hero.vel, Vec2());
    EXPECT_TRUE(course.last.on_floor && course.last.on_wall && !course.last.on_ceiling && !course.last.crushed);
    EXPECT_EQ(course.last.floor_normal, Vec2(0, -1));
    EXPECT_EQ(course.last.wall_normal, Vec2(-1, 0));
    EXPECT_EQ(course.tiles.cell_of(course.last.wall.index), Vec2i(4, 2));

    course.hero.vel.y = -60'000;
    course.walk(0);
    EXPECT_THAT(course.hero.pos, near({58, 22}));
    EXPECT_EQ(course.hero.vel, Vec2());
    EXPECT_TRUE(course.last.on_ceiling && !course.last.on_floor && !course.last.on_wall);
    EXPECT_EQ(course.tiles.cell_of(course.last.ceiling.index), Vec2i(3, 0));
}

TEST(MoveAndSlide, DoesNotCatchOnJoinsBetweenTiles) {
    TileGrid wall({1, 50}, 16);
    for (int y = 0; y < 50; ++y) wall.set({0, y}, TileShape::solid);
    for (const bool top_down : {false, true}) {
        for (Body body : {Body{.pos = {-6, 10}, .size = {12, 12}}, Body{.pos = {-6, 10}, .radius = 6}}) {
            for (std::uint32_t tick = 1; tick <= 120; ++tick) {
                body.vel = {120, 120};
                const SlideResult result = move_and_slide({.count = tick}, body, wall, {.top_down = top_down});
                ASSERT_TRUE(result.on_wall && !result.on_floor && !result.on_ceiling);
                ASSERT_THAT(result.wall_normal, near({-1, 0}));
            }
            EXPECT_THAT(body.pos, near({-6, 250}, 0.01f));
        }
    }
}

TEST(MoveAndSlide, CrossesHillsAtFullSpeedWithoutLeavingTheGround) {
    for (const Vec2 origin : {Vec2{}, Vec2{-20'000.3f, 9000.7f}}) {
        const auto hills = TileGrid::from_text({R"(...../#\......uUDd......)",  //
                                                R"(..../###\...uU####Dd/\..)",  //
                                                R"(########################)"},
                                               16, origin);
        for (const Body& shape : {Body{.size = {12, 12}}, Body{.radius = 6}, Body{.radius = 2, .size = {8, 8}}}) {
            for (const float speed : {37.0f, 120.0f, 480.0f, -120.0f, -333.0f}) {
                SCOPED_TRACE(format_text("radius {}, speed {}, origin {}", shape.radius, speed, origin.x));
                Course course{hills, shape};
                course.hero.pos = origin + Vec2{speed > 0 ? 10.0f : 374.0f, 26};
                for (int i = 0; i < static_cast<int>(364 * 60 / std::fabs(speed)); ++i) {
                    const float before = course.hero.pos.x;
                    course.walk(speed);
                    ASSERT_TRUE(course.last.on_floor && !course.last.on_wall) << course.hero.pos - origin;
                    ASSERT_NEAR(course.hero.pos.x - before, speed / 60, 0.02f) << course.hero.pos - origin;
                }
                EXPECT_NEAR(course.hero.pos.y - origin.y, 26, 0.02f);
            }
        }
    }
}

TEST(MoveAndSlide, StandsStillOnASlopeAndCannotClimbOneThatIsTooSteep) {
    Course course{TileGrid::from_text({"./", "##"}, 64), {.pos = {90, 0}, .size = {12, 12}}};
    course.walk(0, 120);
    EXPECT_THAT(course.hero.pos, near({90, 26}, 0.01f));
    EXPECT_THAT(course.last.floor_normal, near(Vec2{-1, -1}.normalized()));

    course.walk(120, 120, {.max_slope = 30_deg});
    EXPECT_THAT(course.hero.pos, near({58, 58}, 0.05f));
    EXPECT_TRUE(course.last.on_floor && course.last.on_wall);
}

TEST(MoveAndSlide, FallsOffALedgeAndFitsAGapOfItsOwnHeight) {
    Course course{TileGrid::from_text({".##.", "....", "###."}, 16), {.pos = {8, 24}, .size = {16, 16}}};
    course.walk(60, 47);
    EXPECT_THAT(course.hero.pos, near({55, 24}));
    EXPECT_TRUE(course.last.on_floor);
    course.walk(60, 10);
    EXPECT_FALSE(course.last.on_floor);
    EXPECT_GT(course.hero.pos.y, 30);
}

TEST(MoveAndSlide, JumpsUpThroughAOneWayPlatformAndDropsDownOnRequest) {
    Course course{TileGrid::from_text({"---", "...", "###"}, 16),
                  {.pos = {16, 26}, .vel = {0, -300}, .size = {12, 12}}};
    for (int i = 0; i < 60; ++i) {
        course.walk(0);
        ASSERT_FALSE(course.last.on_ceiling);
    }
    EXPECT_THAT(course.hero.pos, near({16, -6}));
    course.walk(0, 1, {.drop = true});
    course.walk(0, 60);
    EXPECT_THAT(course.hero.pos, near({16, 26}));

    // Half-way up is not up.
    course.hero.vel.y = -230;
    course.walk(0, 60);
    EXPECT_THAT(course.hero.pos, near({16, 26}));
}

TEST(MoveAndSlide, RidesAPlatformInAnyDirection) {
    for (const bool one_way : {false, true}) {
        for (const Vec2 vel : {Vec2{90, 0}, Vec2{0, -900}, Vec2{0, 900}, Vec2{-47, 31}}) {
            Course course{.hero = {.pos = {0, -10}, .size = {12, 12}},
                          .platforms = {{.vel = vel, .size = {80, 8}, .kind = kinematic, .one_way = one_way}}};
            for (int i = 0; i < 60; ++i) {
                course.walk(30);
                ASSERT_TRUE(course.last.on_floor) << vel << " in tick " << i;
            }
            EXPECT_THAT(course.hero.pos - course.platforms[0].pos, near({30, -10}, 0.02f));
            EXPECT_THAT(course.last.floor_vel, near(vel, 0.02f));
            const Blend half{.alpha = 0.5f, .count = course.time.count};
            EXPECT_THAT(course.hero.at(half) - course.platforms[0].at(half), near({29.75f, -10}, 0.02f));
        }
    }
}

TEST(MoveAndSlide, IsPickedUpByARisingOneWayPlatform) {
    Course course{
        .platforms = {{.pos = {0, 100}, .vel = {0, -1200}, .size = {80, 2}, .kind = kinematic, .one_way = true}}};
    course.walk(0, 10);
    EXPECT_THAT(course.hero.pos, near({0, -107}, 0.02f));
    EXPECT_TRUE(course.last.on_floor);
}

TEST(MoveAndSlide, IsPushedByAMovingWallAndThenCrushed) {
    Course course = room();
    course.hero.pos.y = 42;
    course.platforms = {{.pos = {10, 32}, .vel = {60, 0}, .size = {20, 32}, .kind = kinematic}};
    course.walk(0, 30);
    EXPECT_THAT(course.hero.pos, near({56, 42}));
    EXPECT_TRUE(course.last.on_wall && !course.last.crushed);
    course.walk(0, 4);
    EXPECT_TRUE(course.last.crushed);
    EXPECT_THAT(course.hero.pos, near({58, 42}));
}

TEST(MoveAndSlide, ClimbsOutOfTheFloorAndIgnoresSensorsAndOtherLayers) {
    Course course = room();
    course.hero.pos = {32, 45};
    course.hero.mask = 1;
    course.platforms = {{.pos = {48, 42}, .radius = 4, .sensor = true},
                        {.pos = {48, 42}, .radius = 4, .layer = 2},
                        {.pos = {48, 42}, .radius = 4, .mask = 2}};
    course.walk(120, 30);
    EXPECT_THAT(course.hero.pos, near({58, 42}));

    EXPECT_DEATH(course.walk(std::numeric_limits<float>::quiet_NaN()), "keep its numbers finite");
    EXPECT_DEATH(course.walk(0, 1, {.max_slope = 45}), "give it in radians");
}

TEST(MoveAndSlide, NeverEntersATileWhateverItsVelocity) {
    for (int seed = 0; seed < 40; ++seed) {
        Rng rng(seed);
        TileGrid cave({16, 16}, 16);
        for (std::uint32_t i = 0; i < 256; ++i) {
            const Vec2i cell = cave.cell_of(i);
            if (cell.x % 15 == 0 || cell.y % 15 == 0) {
                cave.set(cell, TileShape::solid);
            } else if (cell != Vec2i{8, 8} && rng.chance(0.25f)) {
                cave.set(cell, static_cast<TileShape>(rng.integer(3, 8)));
            }
        }
        Body body{
            .pos = {136, 136}, .radius = seed % 2 == 0 ? 0.0f : 5.0f, .size = seed % 2 == 0 ? Vec2{10, 14} : Vec2{}};
        for (std::uint32_t tick = 1; tick < 600; ++tick) {
            if (tick % 10 == 1) body.vel = rng.in_disc(tick % 20 == 1 ? 200 : 5000);
            const SlideResult result = move_and_slide({.count = tick}, body, cave, {.top_down = seed % 4 < 2});
            ASSERT_FALSE(result.crushed) << "seed " << seed << ", tick " << tick;
            ASSERT_TRUE(cave.bounds().grown(-16).contains(body.pos));
            const Colliders tiles{cave};
            const auto inside =
                seed % 2 == 0 ? tiles.in_box(body.bounds().grown(-0.05f)) : tiles.in_circle(body.pos, 4.95f);
            ASSERT_TRUE(inside.empty()) << "seed " << seed << ", tick " << tick;
        }
    }
}

}  // namespace
