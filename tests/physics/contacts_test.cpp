#include <array>
#include <limits>
#include <string>
#include <tuple>
#include <vector>

#include <rondo/base/containers/pool.hpp>

#include "physics/stepper.hpp"

namespace {

using namespace rondo;
using test::near;
using test::Stepper;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using enum ContactPhase;

struct Bullet {
    Body body;
};
struct Enemy {
    int hp = 1;
    Body body;
};
struct Label {};

// Several kinds behind nothing but `each` and `find`.
template <class... Kinds>
struct Cast {
    std::tuple<Pool<Kinds>...> pools;

    template <class T>
    Id<T> add(T value) {
        return std::get<Pool<T>>(pools).add(value);
    }
    template <class T>
    void remove(Id<T> id) {
        std::get<Pool<T>>(pools).remove(id);
    }
    template <class T>
    T* find(Id<T> id) {
        return std::get<Pool<T>>(pools).find(id);
    }
    void each(auto&& visit) { (std::get<Pool<Kinds>>(pools).each(visit), ...); }
};

Body sensor_at(float x) { return {.pos = {x, 0}, .radius = 5, .sensor = true}; }

std::vector<ContactPhase> phases(const Stepper& world) {
    std::vector<ContactPhase> result;
    for (const BodyContact& contact : world.contacts.all()) result.push_back(contact.phase);
    return result;
}

TEST(Body, IsDrawnBetweenTheEndsOfItsMove) {
    Body ship{.pos = {10, 0}, .vel = {120, 0}};
    ship.move({.count = 7});
    ship.move({.count = 7});
    EXPECT_THAT(ship.at({.alpha = 0, .count = 7}), near({10, 0}));
    EXPECT_THAT(ship.at({.alpha = 0.5f, .count = 7}), near({12, 0}));
    EXPECT_EQ(sizeof(Body), 72U);
}

TEST(Body, NeitherASpawnNorAJumpStreaks) {
    Body body{.pos = {500, 300}, .vel = {60, 0}};
    for (const std::uint32_t count : {0U, 1U}) EXPECT_EQ(body.at({.alpha = 0.5f, .count = count}), Vec2(500, 300));
    body.move({});
    body.place({-30, 0});
    for (const float alpha : {0.0f, 0.5f, 0.99f}) EXPECT_EQ(body.at({.alpha = alpha}), Vec2(-30, 0));
}

TEST(Body, DoesNotShakeWhenItStopsOrIsHeldInPlace) {
    Body body{.pos = {10, 0}, .vel = {120, 0}};
    body.move({.count = 1});
    EXPECT_EQ(body.at({.alpha = 0.25f, .count = 2}), body.pos);
    body.pos = {50, 0};
    EXPECT_EQ(body.at({.alpha = 0.25f, .count = 3}), Vec2(50, 0));
    body.move({.count = 4});
    body.pos.x = 50;
    EXPECT_EQ(body.at({.alpha = 0.25f, .count = 4}), Vec2(50, 0));
}

TEST(Body, TouchingGoesByTheShapeAndNotItsBounds) {
    const Body box{.size = {20, 10}};
    EXPECT_TRUE(touching(box, {.pos = {13, 9}, .radius = 5}));  // 3, 4, 5 from the corner
    EXPECT_FALSE(touching(box, {.pos = {14, 9}, .radius = 5}));
    EXPECT_TRUE(touching(box, {.pos = {14, 9}, .size = {10, 10}}));
    EXPECT_FALSE(touching({.radius = 10}, {.pos = {12, 12}, .radius = 6}));
    EXPECT_FALSE(touching(box, {.pos = {std::numeric_limits<float>::quiet_NaN(), 0}, .radius = 5}));
}

TEST(Contacts, APairBeginsStaysAndEnds) {
    Stepper world;
    Body gate = sensor_at(0);
    Body runner{.pos = {-15, 0}, .vel = {240, 0}, .radius = 5};
    std::vector<std::vector<ContactPhase>> seen;
    for (int i = 0; i < 8; ++i) {
        world.step(gate, runner);
        seen.push_back(phases(world));
    }
    EXPECT_EQ(seen, (decltype(seen){{}, {begin}, {stay}, {stay}, {stay}, {stay}, {end}, {}}));
    EXPECT_THAT(runner.pos, near({17, 0}));
    EXPECT_EQ(gate.pos, Vec2());
}

TEST(Contacts, TwoBulletsCannotKillOneEnemyTwice) {
    Cast<Enemy, Label, Bullet> cast;
    const auto enemy = cast.add(Enemy{.body = {.radius = 8}});
    const auto first = cast.add(Bullet{sensor_at(-10)});
    const auto second = cast.add(Bullet{sensor_at(10)});
    int kills = 0;
    Stepper world;
    world.step(cast).each<Bullet, Enemy>([&](Bullet& bullet, Enemy& victim, auto hit) {
        EXPECT_EQ(&bullet, cast.find(first));
        EXPECT_EQ(hit.b, enemy);
        EXPECT_EQ(hit.normal, Vec2(-1, 0));
        EXPECT_EQ(hit.depth, 3);
        EXPECT_EQ(hit.point, Vec2(-6.5f, 0));
        kills += victim.hp;
        cast.remove(hit.a);
        cast.remove(hit.b);
    });
    EXPECT_EQ(kills, 1);
    EXPECT_NE(cast.find(second), nullptr);
}

TEST(Contacts, ClearingAMaskTakesAVectorsMemberOutOfTheLoop) {
    std::vector<Enemy> enemies{{.body = {.radius = 8}}};
    std::array bullets{sensor_at(-10), sensor_at(10)};
    int kills = 0;
    Stepper world;
    world.step(enemies, bullets).each(bullets, enemies, [&](Body&, Enemy& enemy) { ++kills, enemy.body.mask = 0; });
    EXPECT_EQ(kills, 1);
}

TEST(Contacts, GroupsOfOneTypeAreToldApart) {
    Body ship = sensor_at(0);
    std::vector coins{sensor_at(100), sensor_at(8)};
    std::vector spikes{sensor_at(-8)};
    Pool<Enemy> enemies;
    enemies.add({.hp = 7, .body = sensor_at(-16)});
    Stepper world;
    world.step(ship, coins, spikes, enemies);

    std::string seen;
    const auto hits = world.contacts.among(ship, coins, spikes, enemies);
    hits.began(coins, ship, [&](Body&, Body&, auto hit) { seen += format_text("coin {};", hit.a.index); });
    hits.each<Enemy>(spikes, [&](Body&, Enemy& enemy) { seen += format_text("enemy {};", enemy.hp); });
    hits.each(ship, enemies, [&](Body&, Enemy&) { seen += "ship;"; });
    EXPECT_EQ(seen, "coin 1;enemy 7;");
}

TEST(Contacts, AReusedSlotEndsOnePairAndBeginsAnother) {
    Body plate = sensor_at(0);
    Pool<Enemy> enemies;
    const auto old = enemies.add({.body = sensor_at(3)});
    Stepper world;
    world.step(plate, enemies);
    enemies.remove(old);
    enemies.settle();
    ASSERT_EQ(enemies.add({.body = sensor_at(3)}).index, old.index);

    std::vector<Id<Enemy>> left;
    world.step(plate, enemies).ended<Enemy>(plate, [&](Body* own, Enemy* enemy, auto hit) {
        EXPECT_EQ(own, &plate);
        EXPECT_EQ(enemy, nullptr);
        left.push_back(hit.b);
    });
    EXPECT_THAT(left, ElementsAre(old));
    EXPECT_THAT(phases(world), ElementsAre(begin, end));
}

TEST(Contacts, PairsFollowBodiesThatShiftInTheirVector) {
    std::vector bodies{sensor_at(500), sensor_at(0), sensor_at(3), sensor_at(100), sensor_at(103)};
    Stepper world;
    world.step(bodies);
    bodies.erase(bodies.begin());
    world.step(bodies);
    EXPECT_THAT(phases(world), ElementsAre(stay, stay));
    std::swap(bodies[0], bodies[3]);
    world.step(bodies);
    EXPECT_THAT(phases(world), ElementsAre(stay, stay));

    bodies[0] = sensor_at(103);
    int gone = 0;
    world.step(bodies).ended(bodies, bodies, [&](Body* a, Body* b) { gone += !a + !b; });
    EXPECT_THAT(phases(world), ElementsAre(begin, stay, end));
    EXPECT_EQ(gone, 1);
}

TEST(Contacts, ABodyThatTookAnErasedOnesPositionIsNotVisitedInItsPlace) {
    Body ship = sensor_at(0);
    std::vector coins{sensor_at(3), sensor_at(500)};
    Stepper world;
    const ContactView hits = world.step(ship, coins);
    int taken = 0;
    for (int pass = 0; pass < 2; ++pass) {
        hits.each(ship, coins, [&](Body&, Body&, auto hit) { ++taken, coins.erase(coins.begin() + hit.b.index); });
    }
    EXPECT_EQ(taken, 1);
}

TEST(Contacts, BothMasksMustAcceptAndFixedPairsAreSkipped) {
    const auto count = [](Body a, Body b) {
        Stepper world;
        world.step(a, b);
        return world.contacts.all().size();
    };
    EXPECT_EQ(count({.radius = 1, .layer = 2, .mask = 4}, {.radius = 1, .layer = 4, .mask = 2}), 1U);
    EXPECT_EQ(count({.radius = 1, .layer = 2, .mask = 4}, {.radius = 1, .layer = 4, .mask = 1}), 0U);
    EXPECT_EQ(count(Body::wall({0, 0, 9, 9}), Body::wall({1, 1, 9, 9})), 0U);
    EXPECT_EQ(count(Body::wall({0, 0, 9, 9}), {.radius = 1, .kind = BodyKind::kinematic}), 1U);
}

TEST(Contacts, ABodyThatTheGameMovedIsCheckedButNotMovedAgain) {
    Body ship{.vel = {60, 0}, .radius = 2};
    Body wall = Body::wall({50, -10, 2, 20});
    Stepper world;
    ship.move(world.next());
    world.contacts.step(world.time, ship, wall);
    EXPECT_THAT(ship.pos, near({1, 0}));

    ship.move_to(world.next(), {100, 0});
    world.contacts.step(world.time, ship, wall);
    EXPECT_THAT(ship.pos, near({48, 0}));

    ship.place({100, 0});
    world.step(ship, wall);
    EXPECT_GE(ship.pos.x, 100);
}

TEST(Contacts, ABrokenBodyIsReportedOnceAndHarmsNoOther) {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    constexpr float inf = std::numeric_limits<float>::infinity();
    std::vector<Body> bodies{{.radius = 10},     {.pos = {15, 0}, .radius = 10},
                             {.pos = {nan, 0}},  {.vel = {0, inf}},
                             {.radius = inf},    {.size = {-1, 1}},
                             {.mass = 0},        {.restitution = nan},
                             {.pos = {1e30f, 0}}};
    Stepper world;
    testing::internal::CaptureStderr();
    world.step(bodies);
    EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr("body 2 of group 0, at (nan, 0)"));
    EXPECT_EQ(world.contacts.invalid().size(), 7U);
    EXPECT_EQ(bodies[0].pos, Vec2(-2.5f, 0));

    testing::internal::CaptureStderr();
    world.step(bodies);
    EXPECT_THAT(testing::internal::GetCapturedStderr(), IsEmpty());
    bodies.resize(2);
    world.step(bodies);
    EXPECT_THAT(world.contacts.invalid(), IsEmpty());
}

TEST(Contacts, MisuseStopsWithItsRemedy) {
    Body ship;
    Body other;
    const Body constant;
    Stepper world;
    const auto hits = world.step(ship);
    EXPECT_DEATH(world.contacts.step(world.time, ship), "twice in one tick");
    EXPECT_DEATH(world.step(ship, ship), "pass each once");
    EXPECT_DEATH(world.step(constant), "pass only fixed ones as const");
    EXPECT_DEATH(hits.each(ship, other, [](Body&, Body&) {}), "object is not among the groups");
    EXPECT_DEATH(hits.each<Enemy>(ship, [](Body&, Enemy&) {}), "type is not among the groups");
    std::vector<Body> heap(100'000, {.radius = 1});
    EXPECT_DEATH(world.step(heap), "spread them out");
}

}  // namespace
