// Seeded random worlds, held to searches that try everything and share no geometry with the engine.
#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <set>
#include <vector>

#include <rondo/base/containers/pool.hpp>
#include <rondo/base/math/rng.hpp>
#include <rondo/physics/collision/simd.hpp>

#include "physics/stepper.hpp"

namespace {

using namespace rondo;
using test::near;
using test::Stepper;
using testing::ElementsAre;
using testing::IsEmpty;

double gap(const Body& a, const Body& b, Vec2 motion = {}, double time = 0) {
    const double x = std::fabs(double{a.pos.x} - b.pos.x + motion.x * time) - (a.size.x + b.size.x) / 2;
    const double y = std::fabs(double{a.pos.y} - b.pos.y + motion.y * time) - (a.size.y + b.size.y) / 2;
    return (x > 0 && y > 0 ? std::sqrt(x * x + y * y) : x > y ? x : y) - a.radius - b.radius;
}

// The first time at which the gap is down to `level`, or 2. The gap is convex in time, so thirds and halves find it.
double time_of(double level, const Body& a, const Body& b, Vec2 motion) {
    if (gap(a, b, motion, 0.5) > motion.length() / 2 + 1) return 2;
    double low = 0;
    double high = 1;
    for (int i = 0; i < 45; ++i) {
        const double third = (high - low) / 3;
        gap(a, b, motion, low + third) < gap(a, b, motion, high - third) ? high -= third : low += third;
    }
    if (gap(a, b, motion, high) > level) return 2;
    low = 0;
    for (int i = 0; i < 30; ++i) (gap(a, b, motion, (low + high) / 2) <= level ? high : low) = (low + high) / 2;
    return high;
}

Body random_body(Rng& rng, float scale) {
    const int shape = rng.integer(0, 3);
    Body body;
    if (shape != 0) body.radius = scale * rng.range(0.5f, 1);
    if (shape <= 1) body.size = Vec2{rng.range(0.1f, 2), rng.range(0.1f, 2)} * scale;
    return body;
}

// Even, mixed in size from 1 to 500, clustered over a million pixels, on a lattice, and along a line.
std::vector<Body> random_world(int seed, int count) {
    Rng rng(seed);
    std::array<Vec2, 6> centers;
    for (Vec2& center : centers) center = rng.point_in({-5e5f, -5e5f, 1e6f, 1e6f});
    std::vector<Body> bodies;
    for (int i = 0; i < count; ++i) {
        const float mixed = rng.chance(0.15f) ? pow(500, rng.unit()) : 1;
        Body body = random_body(rng, seed % 5 == 1 || (seed % 5 == 2 && mixed < 60) ? mixed : 6);
        const Vec2 jitter = rng.in_disc(1);
        const std::array places{jitter * 200, jitter * 600, rng.pick(centers) + jitter * 70,
                                Vec2(Vec2i{i / 3 % 16, i / 48}) * 1024 + jitter * 9, jitter * Vec2{3000, 4}};
        body.pos = places[seed % 5];
        body.layer = rng.chance(0.8f) ? 1 : 2;
        body.mask = rng.chance(0.8f) ? 3 : 1;
        bodies.push_back(body);
    }
    return bodies;
}

TEST(Properties, ContactsAreThePairsThatABruteForceSearchFinds) {
    for (int seed = 0; seed < 30; ++seed) {
        std::vector<Body> bodies = random_world(seed, 100 + seed * 20);
        for (Body& body : bodies) body.sensor = true;
        Stepper world;
        world.step(bodies);

        const auto found = world.contacts.all();
        ASSERT_GT(found.size(), 2U) << "seed " << seed;
        auto next = found.begin();
        for (std::uint32_t a = 0; a < bodies.size(); ++a) {
            for (std::uint32_t b = a + 1; b < bodies.size(); ++b) {
                const double apart = bodies[a].meets(bodies[b]) ? gap(bodies[a], bodies[b]) : 1;
                if (next != found.end() && next->a.index == a && next->b.index == b) {
                    ASSERT_LT(apart, 0.01) << "seed " << seed;
                    ASSERT_NEAR(next->depth, -apart, 0.01) << "seed " << seed;
                    ++next;
                } else if (apart <= 0) {
                    FAIL() << "seed " << seed << " missed " << a << " and " << b;
                }
            }
        }
        ASSERT_TRUE(next == found.end()) << "seed " << seed << " is out of order";
    }
}

TEST(Properties, FastSensorsMeetWhatABruteForceSweepMeets) {
    int crossings = 0;
    for (int seed = 0; seed < 20; seed += 5) {
        Rng rng(seed);
        std::vector<Body> start = random_world(seed, 150);
        for (Body& body : start) body.sensor = true, body.vel = rng.direction() * 60 * pow(4, 2 + rng.unit() * 2);
        std::vector<Body> bodies = start;
        Stepper world;
        world.step(bodies);

        auto next = world.contacts.all().begin();
        for (std::uint32_t a = 0; a < start.size(); ++a) {
            for (std::uint32_t b = a + 1; b < start.size(); ++b) {
                if (!start[a].meets(start[b])) continue;
                const Vec2 motion = (start[a].vel - start[b].vel) / 60;
                const bool found = next != world.contacts.all().end() && next->a.index == a && next->b.index == b;
                const double time = found ? next++->time : 2;
                ASSERT_LE(time, time_of(-0.01, start[a], start[b], motion)) << "seed " << seed;
                ASSERT_TRUE(!found || time >= time_of(0.01, start[a], start[b], motion) - 1e-6) << "seed " << seed;
                crossings += found;
            }
        }
    }
    EXPECT_GT(crossings, 500);
}

TEST(Properties, NoFastBodyLeavesARoomWithThinWalls) {
    for (int seed = 0; seed < 30; ++seed) {
        Rng rng(seed);
        std::vector walls{Body::wall({0, 0, 300, 0}), Body::wall({0, 300, 300, 0}), Body::wall({0, 0, 0, 300}),
                          Body::wall({300, 0, 0, 300})};
        std::vector<Body> bodies;
        for (int i = 0; i < 40; ++i) {
            Body& body = bodies.emplace_back(random_body(rng, 4));
            body.pos = Vec2(Vec2i{i % 7, i / 7}) * 40 + Vec2{30, 30};
            body.vel = rng.in_disc(seed % 2 == 0 ? 600 : 30'000);
            body.mass = rng.range(1, 20);
            body.restitution = static_cast<float>(seed % 3) / 2;
        }
        Stepper world{.contacts{{.gravity = {0, seed % 5 == 0 ? 900.0f : 0}}}};
        for (int tick = 0; tick < 200; ++tick) {
            world.step(bodies, walls);
            for (const Body& body : bodies) {
                ASSERT_TRUE(Rect(0, 0, 300, 300).contains(body.pos)) << "seed " << seed << ", tick " << tick;
            }
        }
    }
}

TEST(Properties, MomentumIsConservedAndEnergyNeverGrows) {
    for (int seed = 0; seed < 12; ++seed) {
        Rng rng(seed);
        const bool elastic = seed % 2 == 0;
        std::vector<Body> bodies;
        for (int i = 0; i < 200; ++i) {
            Body& body = bodies.emplace_back(random_body(rng, 6));
            body.pos = Vec2(Vec2i{i % 15 - 7, i / 15 - 7}) * 30;
            body.vel = rng.in_disc(seed % 3 == 0 ? 2000 : 100) - body.pos / 2 + Vec2{40, 0};
            body.mass = rng.range(0.5f, 10);
            body.restitution = elastic ? 1 : rng.chance(0.5f) ? 0 : rng.unit();
            body.friction = elastic ? 0 : rng.unit();
        }
        const auto totals = [&] {
            std::array<double, 3> sums{};
            for (const Body& b : bodies) {
                sums = {sums[0] + b.mass * b.vel.x, sums[1] + b.mass * b.vel.y,
                        sums[2] + b.mass * b.vel.length_squared()};
            }
            return sums;
        };
        const auto [x, y, energy] = totals();
        Stepper world;
        int blows = 0;
        for (int tick = 0; tick < 120; ++tick) {
            world.step(bodies).began(bodies, bodies, [&](Body&, Body&) { ++blows; });
            ASSERT_LT(totals()[2], energy * 1.00001) << "seed " << seed;
        }
        EXPECT_GT(blows, 100);
        EXPECT_NEAR(totals()[0], x, 0.5) << "seed " << seed;
        EXPECT_NEAR(totals()[1], y, 0.5) << "seed " << seed;
        EXPECT_EQ(totals()[2] > energy * 0.99, elastic) << "seed " << seed;
    }
}

// Holds every kind of query to a search of `bodies`, which are what `colliders` was made of.
void check_queries(const Colliders& colliders, const std::vector<Body>& bodies, int seed, float slack, int& hits) {
    Rng rng(seed);
    for (int query = 0; query < 25; ++query) {
        SCOPED_TRACE(format_text("seed {}, query {}", seed, query));
        const BodyFilter filter{.mask = static_cast<std::uint16_t>(rng.integer(1, 3))};
        Body probe = random_body(rng, 12);
        probe.pos = rng.pick(bodies).pos;
        probe.pos += rng.in_disc(40);
        const Vec2 motion = rng.in_disc(300) * (query % 5 == 0 ? Vec2{1, 0} : Vec2{1, 1});
        const Body point{.pos = probe.pos};
        const auto seen = [&](const Body& body) { return (body.layer & filter.mask) != 0; };

        const auto check_overlaps = [&](const std::vector<BodyId>& found, const Body& shape) {
            ASSERT_TRUE(std::ranges::is_sorted(found));
            for (std::uint32_t i = 0; i < bodies.size(); ++i) {
                const double apart = seen(bodies[i]) ? gap(shape, bodies[i]) : 1;
                if (std::fabs(apart) < slack) continue;
                ASSERT_EQ(std::ranges::count(found, i, &BodyId::index), apart < 0);
            }
        };
        check_overlaps(colliders.at(probe.pos, filter), point);
        check_overlaps(colliders.in_circle(probe.pos, 30, filter), {.pos = probe.pos, .radius = 30});
        check_overlaps(colliders.in_box(Rect::around(probe.pos, {90, 20}), filter),
                       {.pos = probe.pos, .size = {90, 20}});

        const auto check_sweep = [&](const std::optional<BodyHit>& hit, const Body& shape, bool is_cast) {
            double soonest = 2;
            double latest = 2;
            for (const Body& body : bodies) {
                if (!seen(body)) continue;
                // Leaving an overlap is no hit for a cast, and has a test of its own.
                if (is_cast && gap(shape, body) < slack) return;
                soonest = std::min(soonest, time_of(slack, shape, body, motion));
                latest = std::min(latest, time_of(-slack, shape, body, motion));
            }
            const double time = hit ? hit->distance / motion.length() : 2;
            ASSERT_GE(time, soonest - 1e-5);
            ASSERT_LE(time, latest + 1e-5);
            if (!hit || time == 0) return;
            ++hits;
            ASSERT_NEAR(gap({.pos = hit->point}, bodies[hit->id.index]), 0, slack);
            ASSERT_NEAR(gap({.pos = hit->point + hit->normal * 50}, bodies[hit->id.index]), 50, 2 * slack);
        };
        check_sweep(colliders.ray(probe.pos, probe.pos + motion, filter), point, false);
        check_sweep(colliders.cast(probe, motion, filter), probe, true);

        double least = 61;
        for (const Body& body : bodies) least = seen(body) ? std::min(least, std::max(0.0, gap(point, body))) : least;
        const auto nearest = colliders.nearest(probe.pos, 60, filter);
        ASSERT_EQ(nearest.has_value(), least <= 60);
        if (!nearest) continue;
        ASSERT_NEAR(nearest->distance, least, slack);
        ASSERT_LT(gap({.pos = nearest->point}, bodies[nearest->id.index]), slack);
    }
}

TEST(Properties, QueriesFindWhatABruteForceSearchFinds) {
    int hits = 0;
    for (int seed = 0; seed < 15; ++seed) {
        const std::vector<Body> bodies = random_world(seed, 300);
        check_queries(bodies, bodies, seed, seed % 5 == 2 ? 0.25f : 0.03f, hits);
    }
    EXPECT_GT(hits, 100);
}

TEST(Properties, QueriesOfTilesFindWhatTheSameBoxesWould) {
    int hits = 0;
    for (int seed = 0; seed < 15; ++seed) {
        Rng rng(seed);
        TileGrid tiles({20, 15}, 16, {-100, 30});
        std::vector<Body> boxes;
        for (std::uint32_t i = 0; i < 300; ++i) {
            boxes.push_back(Body::wall(tiles.bounds(tiles.cell_of(i))));
            boxes.back().layer = rng.chance(0.1f) ? 1 : 0;
            if (boxes.back().layer != 0) tiles.set(tiles.cell_of(i), TileShape::solid);
        }
        check_queries(tiles, boxes, seed, 0.03f, hits);
    }
    EXPECT_GT(hits, 100);
}

TEST(Properties, VectorTestsGiveTheirScalarTwinsBits) {
    Rng rng(1);
    const std::array odd{0.0f, -0.0f, 1.0f, 1.0000001f, -1e-40f, std::numeric_limits<float>::quiet_NaN()};
    std::set<unsigned> seen;
    for (int i = 0; i < 5000; ++i) {
        // Near the places where sixteen bits wrap round or change sign.
        const auto place = [&] {
            return static_cast<std::uint16_t>(rng.chance(0.1f) ? 32'768 : rng.integer(-200, 200));
        };
        const auto disc = [&] { return detail::PackedDisc{place(), place(), rng.bits()}; };
        const detail::PackedDisc own = disc();
        const std::array discs{disc(), disc(), disc(), disc()};
        const unsigned bits = detail::touching_discs(own, discs.data());
        ASSERT_EQ(bits, detail::touching_discs_scalar(own, discs.data()));
        seen.insert(bits);

        const detail::Float4 numbers{rng.pick(odd), rng.pick(odd), rng.pick(odd), rng.pick(odd)};
        ASSERT_EQ(detail::in_range(&numbers, {}, {1, 1, 0, 2}), detail::in_range_scalar(&numbers, {}, {1, 1, 0, 2}));
    }
    EXPECT_EQ(seen.size(), 16U);
}

struct Raider {
    Body body;
};

TEST(Colliders, LeadBackToTheGamesValuesAndForgetRemovedOnes) {
    Pool<Raider> enemies;
    const auto first = enemies.add({{.pos = {30, 0}, .radius = 5}});
    const auto second = enemies.add({{.pos = {60, 0}, .radius = 5, .sensor = true}});
    Body ship{.radius = 5};
    const std::vector walls{Body::wall({90, -5, 5, 10})};
    const Colliders things{walls, ship, enemies};
    const auto shoot = [&](bool sensors) { return *things.ray({}, {200, 0}, {.sensors = sensors, .ignore = &ship}); };

    EXPECT_EQ(things.ray({}, {200, 0})->distance, 0);
    EXPECT_EQ(things.find<Raider>(shoot(true).id), &enemies[first]);
    EXPECT_EQ(things.find(walls, shoot(true).id), nullptr);
    enemies.remove(things.id_of<Raider>(shoot(true).id));
    EXPECT_EQ(things.id_of<Raider>(shoot(true).id), second);
    EXPECT_EQ(things.find(walls, shoot(false).id), walls.data());
    EXPECT_FALSE(things.id_of<Raider>(shoot(false).id));
    EXPECT_THAT(things.at({30, 0}), IsEmpty());
    EXPECT_NEAR(things.cast(ship, {200, 0})->distance, 50, 1e-4f);
    EXPECT_DEATH(static_cast<void>(things.find<Body>({})), "ask for `const T`");
}

TEST(Colliders, ACastSlidesAlongAFloorAndARayMeetsASlopesFace) {
    const auto tiles = TileGrid::from_text({"-../", "####"}, 16);
    const Colliders level{tiles};
    const Body crate{.pos = {24, 12}, .size = {8, 8}};
    EXPECT_NEAR(level.cast(crate, {100, 0})->distance, 20, 1e-4f);
    EXPECT_FALSE(level.cast(crate, {-16, -40}));
    EXPECT_EQ(level.cast(crate, {0, 5})->distance, 0);
    const auto hit = level.ray({20, 4}, {100, 4});
    EXPECT_THAT(hit->point, near({60, 4}));
    EXPECT_THAT(hit->normal, near(Vec2{-1, -1}.normalized()));
    EXPECT_THAT(level.at({52, 4}), IsEmpty());
    EXPECT_THAT(level.at({62, 4}), ElementsAre(BodyId{0, 3, 1}));
    EXPECT_NEAR(level.nearest({50, 2}, 99)->distance, 12 / std::sqrt(2.0f), 1e-4f);
}

TEST(Colliders, ANanFindsNothingAndIsNotFound) {
    const auto tiles = TileGrid::from_text({"##"}, 16);
    for (const float bad : {std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity()}) {
        const Body broken{.pos = {0, 100}, .radius = bad};
        const Colliders things{tiles, broken};
        EXPECT_THAT(things.at({0, 100}), IsEmpty());
        EXPECT_THAT(things.in_circle({}, bad), IsEmpty());
        EXPECT_THAT(things.in_box({bad, 0, 9, 9}), IsEmpty());
        EXPECT_FALSE(things.ray({-5, 5}, {bad, 5}));
        EXPECT_FALSE(things.cast(broken, {0, -200}));
        EXPECT_FALSE(things.nearest({bad, 0}, 99));
    }
}

}  // namespace
