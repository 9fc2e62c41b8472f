#include <utility>

#include <rondo/base/math/rng.hpp>

#include "physics/rigid_world.hpp"

namespace {

using namespace rondo;
using test::near;
using test::RigidWorld;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(RigidShape, MassAndInertiaAreThoseOfTheTextbooks) {
    const RigidBody disc{.radius = 10, .density = 2};
    EXPECT_NEAR(disc.mass(), 200 * pi, 0.01f);
    EXPECT_NEAR(disc.inertia(), 200 * pi * 50, 1);

    for (const RigidBody& box : {RigidBody{.size = {30, 40}, .density = 1},
                                 RigidBody{.shape = RigidShape::box({30, 40}, {70, -9}, 0.6f), .density = 1}}) {
        EXPECT_NEAR(box.mass(), 1200, 0.01f);
        EXPECT_NEAR(box.inertia(), 1200 * 2500 / 12.0f, 5);
    }

    // A box, and two half discs whose centroids lie 4r / 3pi beyond its ends.
    const RigidBody capsule{.radius = 5, .size = {40, 0}, .density = 1};
    const float caps = 25 * pi;
    EXPECT_NEAR(capsule.mass(), 400 + caps, 0.01f);
    EXPECT_NEAR(capsule.inertia(), 400 * 1700 / 12.0f + caps * (12.5f + 400 + 2 * 20 * 20 / (3 * pi)), 1);

    const RigidBody wedge{.pos = {100, 0}, .shape = RigidShape::polygon({{0, 0}, {0, 30}, {60, 30}})};
    EXPECT_THAT(wedge.center_of_mass(), near({120, 20}, 1e-3f));
    const RigidBody hammer{.shape = RigidShape::circle(5, {-10, 0}) + RigidShape::circle(5, {10, 0}).denser(3)};
    EXPECT_THAT(hammer.center_of_mass(), near({5, 0}, 1e-3f));
}

bool outline_holds(std::span<const Vec2> outline, Vec2 point) {
    bool inside = false;
    for (std::size_t i = 0, j = outline.size() - 1; i < outline.size(); j = i++) {
        const Vec2 a = outline[i];
        const Vec2 b = outline[j];
        if ((a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x))
            inside = !inside;
    }
    return inside;
}

TEST(RigidShape, AConcaveOutlineIsSplitIntoPiecesThatFillItExactly) {
    Rng rng(3);
    for (int round = 0; round < 60; ++round) {
        std::vector<Vec2> outline;
        const int corners = rng.integer(4, 60);
        const float way = round % 2 == 0 ? tau : -tau;
        outline.reserve(corners);
        for (int i = 0; i < corners; ++i)
            outline.push_back(direction(way * float(i) / float(corners)) * (round % 5 == 0 ? 100 : rng.range(20, 100)));
        float area = 0;
        for (int i = 0; i < corners; ++i) area += cross(outline[i], outline[(i + 1) % corners]) / 2;

        const RigidBody body{.shape = RigidShape::polygon(outline), .density = 1};
        ASSERT_THAT(body.shape.problem(), IsEmpty());
        ASSERT_TRUE(body.shape.well_formed());
        EXPECT_NEAR(body.mass(), std::fabs(area), 1);
        const Colliders things{body};
        for (int i = 0; i < 100; ++i) {
            const Vec2 point = rng.in_disc(110);
            const auto nearest = things.nearest(point, 1000);
            EXPECT_EQ(nearest->distance == 0, outline_holds(outline, point)) << point << " in round " << round;
        }
    }
}

TEST(RigidShape, ACombWithPointsInLineIsSplitToo) {
    std::vector<Vec2> comb{{100, 0}, {100, 30}, {50, 30}, {50, 30}, {0, 30}};
    for (float x : {0.f, 20.f, 40.f, 60.f, 80.f})
        comb.insert(comb.end(), {{x, 0}, {x + 10, 0}, {x + 10, 20}, {x + 20, 20}});
    comb.front() = {100, 20};
    EXPECT_NEAR((RigidBody{.shape = RigidShape::polygon(comb), .density = 1}.mass()), 1000 + 5 * 200, 0.01f);
}

TEST(RigidShape, ABadShapeOrNumberGetsOneLineAndTheRestGoesOn) {
    const std::pair<RigidBody, const char*> cases[] = {
        {{.shape = RigidShape::polygon({{0, 0}, {9, 0}})}, "too few points"},
        {{.shape = RigidShape::polygon({{0, 0}, {9, 9}, {18, 18}})}, "no area"},
        {{.shape = RigidShape::polygon({{0, 0}, {9, 9}, {9, 0}, {0, 9}})}, "crosses itself"},
        {{.shape = RigidShape::circle(4) + RigidShape::polygon({{0, 0}, {NAN, 9}, {9, 0}})}, "has a NaN"},
        {{.shape = RigidShape::polygon(std::vector<Vec2>(2000))}, "too large"},
        {{.shape = RigidShape::segment({0, 0}, {9, 0})}, "needs a mass"},
        {{.spin = NAN, .radius = 4}, "finite"},
        {{.radius = -4}, "a radius and a size"},
        {{.radius = 4, .friction = NAN}, "friction"}};
    for (const auto& [bad, words] : cases) {
        RigidWorld world;
        world.add_floor();
        world.add(bad);
        const RigidBody& ball = world.add({.pos = {0, -30}, .radius = 8});
        testing::internal::CaptureStderr();
        world.tick(60);
        const std::string log = testing::internal::GetCapturedStderr();
        EXPECT_THAT(log, testing::AllOf(HasSubstr("rigid body 1 of group 1"), HasSubstr(words)));
        EXPECT_EQ(std::ranges::count(log, '\n'), 1);
        EXPECT_THAT(world.contacts.invalid(), ElementsAre(BodyId{1, 1, 1}));
        EXPECT_THAT(ball.pos, near({0, -8}, 0.05f));
    }
}

TEST(RigidBody, ANanForceCostsItOneStep) {
    RigidWorld world;
    RigidBody& ball = world.add({.radius = 8});
    ball.apply_force({NAN, 0}, {3, 3});
    testing::internal::CaptureStderr();
    world.tick(61);
    EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr("forces finite"));
    EXPECT_THAT(world.contacts.invalid(), IsEmpty());
    EXPECT_THAT(ball.vel, near({0, 900}, 0.01f));
}

struct RigidQueries : testing::Test {
    // A diamond, an L and a zigzag.
    std::vector<RigidBody> rigid{
        {.pos = {100, 0}, .angle = pi / 4, .size = {20, 20}},
        {.pos = {200, 0}, .shape = RigidShape::polygon({{0, 0}, {10, 0}, {10, 30}, {40, 30}, {40, 40}, {0, 40}})},
        {.kind = BodyKind::fixed, .shape = RigidShape::chain({{0, 100}, {50, 150}, {100, 100}})}};
    Body ball{.pos = {0, 0}, .radius = 5};
    static constexpr BodyId round{0, 0, 1}, diamond{1, 0, 1}, ell{1, 1, 1}, zigzag{1, 2, 1};
};

TEST_F(RigidQueries, SeeTheTrueShapes) {
    const Colliders things{rigid, ball};
    EXPECT_THAT(things.at({113, 0}), ElementsAre(diamond));
    EXPECT_THAT(things.at({109, 9}), IsEmpty());
    EXPECT_THAT(things.at({225, 10}), IsEmpty());
    EXPECT_THAT(things.in_box({195, 25, 30, 30}), ElementsAre(ell)) << "once, though it has two pieces";
    EXPECT_THAT(things.in_circle({50, 100}, 35), IsEmpty());
    EXPECT_THAT(things.in_circle({50, 100}, 36), ElementsAre(zigzag));

    const auto hit = things.ray({50, 5}, {150, 5});
    ASSERT_TRUE(hit);
    EXPECT_EQ(things.find(rigid, hit->id), rigid.data());
    EXPECT_THAT(hit->point, near({105 - std::sqrt(200.f), 5}, 1e-3f));
    EXPECT_THAT(hit->normal, near(Vec2{-1, 1}.normalized()));
    EXPECT_THAT(things.ray({20, 50}, {20, 200})->point, near({20, 120}, 1e-3f));
    EXPECT_EQ(things.ray({50, 5}, {250, 5}, {.ignore = rigid.data()})->id, ell);
    EXPECT_NEAR(things.cast(ball, {200, 0})->distance, 95 - std::sqrt(200.f), 1e-3f);
}

TEST_F(RigidQueries, MayHaveAnyShape) {
    const Colliders things{rigid, ball};
    const Rect beam = Rect::around({50, 0}, {120, 4});
    EXPECT_THAT(things.in_box(beam, 0.0f), ElementsAre(round, diamond));
    EXPECT_THAT(things.in_box(beam, 0.5f), IsEmpty());
    const RigidShape hook = RigidShape::chain({{0, 0}, {0, -50}, {100, -50}, {100, -10}});
    EXPECT_THAT(things.in_shape(hook, {0, 0}), ElementsAre(round, diamond));
    EXPECT_THAT(things.in_shape(hook, {0, 0}, pi), ElementsAre(round));

    const RigidBody probe{.pos = {225, -50}, .angle = pi / 4, .size = {10, 10}};
    const auto hit = things.cast(probe, {0, 200});
    ASSERT_TRUE(hit);
    EXPECT_EQ(hit->id, ell);
    EXPECT_NEAR(hit->distance, 80 - std::sqrt(50.f), 0.01f);
    EXPECT_THAT(hit->point, near({225, 30}, 0.01f));
    EXPECT_FALSE(things.cast(RigidBody{.pos = {225, 25.05f}, .size = {10, 10}}, {50, 0})) << "it only slides";

    EXPECT_TRUE(touching(rigid[0], Body{.pos = {118, 0}, .radius = 4}));
    EXPECT_FALSE(touching(rigid[1], RigidBody{.pos = {225, 15}, .radius = 14}));
}

TEST_F(RigidQueries, GiveTheNearestFewInOrder) {
    const Colliders things{rigid, ball};
    const auto ids = [&](int count, float reach) {
        std::vector<BodyId> found;
        for (const BodyHit& hit : things.nearest(count, {160, 0}, reach)) found.push_back(hit.id);
        return found;
    };
    EXPECT_THAT(ids(3, INFINITY), ElementsAre(ell, diamond, zigzag));
    EXPECT_THAT(ids(9, 1000), ElementsAre(ell, diamond, zigzag, round));
    EXPECT_THAT(ids(9, 42), ElementsAre(ell));
    EXPECT_NEAR(things.nearest(2, {160, 0}, 1000)[1].distance, 60 - std::sqrt(200.f), 1e-3f);
}

// Const scenery is placed piece by piece, as queries come near it.
TEST(RigidScenery, AnswersAsBodiesThatMayMoveDo) {
    Rng rng(4);
    std::vector<RigidBody> solids;
    solids.reserve(90);
    for (int i = 0; i < 90; ++i) {
        RigidBody& solid = solids.emplace_back(RigidBody{.pos = rng.in_disc(1200), .kind = BodyKind::fixed});
        solid.angle = rng.range(-3, 3);
        if (i % 3 == 0) solid.size = {400, 20};
        if (i % 3 == 1) solid.shape = RigidShape::chain({{0, 0}, {200, 50}, {300, -90}, {500, 0}}, 60);
        if (i % 3 == 2) solid.shape = RigidShape::polygon({{90, 0}, {300, 0}, {150, 40}, {90, 200}});
    }
    const Colliders whole{solids};
    const auto place = [](const std::optional<BodyHit>& hit) { return hit ? hit->point : Vec2{}; };
    int found = 0;
    for (int round = 0; round < 100; ++round) {
        const Colliders scenery{std::as_const(solids)};
        for (int i = 0; i < 4; ++i) {
            const Vec2 from = rng.in_disc(1200);
            const Vec2 to = from + rng.in_disc(300);
            const int kind = rng.integer(0, 2);
            ASSERT_TRUE(kind != 0 || scenery.in_circle(from, 90) == whole.in_circle(from, 90));
            ASSERT_TRUE(kind != 1 || place(scenery.ray(from, to)) == place(whole.ray(from, to)));
            ASSERT_TRUE(kind != 2 || place(scenery.nearest(from, 200)) == place(whole.nearest(from, 200)));
            found += whole.ray(from, to) ? 1 : 0;
        }
    }
    EXPECT_GT(found, 100);
}

// Standard libraries build different trees, so the order of a search must not choose between the pieces.
TEST(RigidScenery, ARayAtAJoinOfAChainMeetsTheEarlierPieceWithOrWithoutATree) {
    std::vector<Vec2> points;
    for (int i = 64; i >= 0; --i) points.push_back(Vec2(Vec2i{16 * i, i % 2 * 16}));
    RigidBody saw{.kind = BodyKind::fixed, .shape = RigidShape::chain(points)};
    const Colliders things{saw};
    for (int i = 0; i < 96; ++i) {
        const auto x = static_cast<float>(16 + i % 32 * 32);
        EXPECT_THAT(things.ray({x, -48}, {x, 80})->normal, near(Vec2{-1, -1}.normalized())) << i;
    }
}

TEST(RigidBody, IsDrawnBetweenItsTicksAcrossHalfATurn) {
    RigidWorld world({0, 0});
    const RigidBody& body = world.add({.vel = {60, 0}, .angle = 3.1f, .spin = 6, .size = {10, 10}});
    world.tick();
    EXPECT_NEAR(body.angle, 3.2f - tau, 1e-5f);
    const Blend half{.alpha = 0.5f, .count = world.time.count};
    EXPECT_THAT(body.at(half), near({0.5f, 0}));
    EXPECT_NEAR(wrap_angle(body.angle_at(half) - 3.15f), 0, 1e-5f);
    EXPECT_THAT(body.outlines(half)[0][0], near(Vec2{0.5f, 0} + Vec2{-5, -5}.rotated(3.15f)));
}

}  // namespace
