#include <algorithm>
#include <array>
#include <set>
#include <vector>

#include <rondo/base/math/rng.hpp>
#include <rondo/physics/parallel/lanes.hpp>

#include "physics/quarry.hpp"
#include "physics/stepper.hpp"

namespace {

using namespace rondo;
using test::loose_grains;
using test::Quarry;
using test::Stepper;

std::vector<Body> bin_for(int columns) {
    const auto width = static_cast<float>(17 * columns);
    return {Body::wall({-50, 0, width + 100, 50}), Body::wall({-50, -5000, 50, 5000}),
            Body::wall({width, -5000, 50, 5000})};
}

void press_inwards(std::vector<Body>& crowd, Vec2 center) {
    for (Body& body : crowd) body.vel = (center - body.pos).normalized() * 60;
}

// Of the pairs that touch.
float mean_depth(const Contacts& contacts) {
    float sum = 0;
    for (const BodyContact& contact : contacts.all()) sum += contact.depth;
    return sum / static_cast<float>(contacts.all().size());
}

TEST(Heaps, OneThatIsAHundredDeepComesToRestAndItsWallsBearItsWeight) {
    std::vector<Body> grains = loose_grains(30, 130, 0.5f);
    std::vector<Body> bin = bin_for(30);
    Stepper world{.contacts{{.gravity = {0, 900}}}};
    world.run(400, grains, bin);
    const std::vector<Body> before = grains;
    world.run(60, grains, bin);
    float travel = 0;
    for (std::size_t i = 0; i < grains.size(); ++i) travel += distance(grains[i].pos, before[i].pos);
    EXPECT_LT(travel / 3900, 0.2f);
    EXPECT_LT(mean_depth(world.contacts), 0.02f);

    float lift = 0;
    for (const BodyContact& c : world.contacts.all()) {
        if (c.b.group != 1 || c.phase == ContactPhase::end) continue;
        lift -= (c.normal * c.impulse + c.normal.perpendicular() * c.support.y).y;
    }
    EXPECT_NEAR(lift / (3900 * 900.0f / 60), 1, 0.02f);
}

TEST(Heaps, ASlabOfAThousandTimesTheirMassDoesNotSinkIntoCircles) {
    for (const auto& [columns, rows] : {std::pair{10, 15}, {5, 40}, {20, 30}}) {
        for (const float friction : {0.0f, 0.5f}) {
            SCOPED_TRACE(format_text("{} by {}, friction {}", columns, rows, friction));
            std::vector<Body> grains = loose_grains(columns, rows, friction);
            std::vector<Body> bin = bin_for(columns);
            const auto width = static_cast<float>(17 * columns);
            Body slab{.pos = {width / 2, static_cast<float>(-17 * rows - 20)}, .size = {width - 2, 30}, .mass = 1000};
            Stepper world{.contacts{{.gravity = {0, 900}}}};
            world.run(240, grains, bin, slab);
            float area = 0;
            for (const Body& grain : grains) {
                area += pi * grain.radius * grain.radius;
                ASSERT_GT(grain.pos.y - grain.radius, slab.bounds().max().y - 0.2f);
            }
            // Discs of mixed sizes fill no more than 86% of a plane at random.
            EXPECT_LT(area / (width * -slab.bounds().max().y), 0.86f);
            EXPECT_LT(std::ranges::max(world.contacts.all(), {}, &BodyContact::depth).depth, 0.3f);
        }
    }
}

TEST(Heaps, ACrowdStaysFirmAndReportsThePairsThatABruteForceSearchFinds) {
    std::vector<Body> crowd = loose_grains(30, 30, 0);
    for (std::size_t i = 0; i < crowd.size(); i += 50) {
        crowd[i].sensor = true;
        crowd[i + 1].layer = crowd[i + 2].mask = 2;
    }
    // It has more neighbours than there are colours.
    Body giant{.pos = {255, 100}, .radius = 90, .mass = 20};
    crowd.push_back(giant);
    Stepper world;
    std::set<std::pair<std::uint32_t, std::uint32_t>> last;
    for (int tick = 0; tick < 300; ++tick) {
        press_inwards(crowd, crowd.back().pos);
        std::vector<Body> moved = crowd;
        for (Body& body : moved) body.pos += body.vel * world.time.dt;
        world.step(crowd);
        if (tick < 296) continue;

        const std::span<const BodyContact> all = world.contacts.all();
        auto next = all.begin();
        std::set<std::pair<std::uint32_t, std::uint32_t>> now;
        for (std::uint32_t a = 0; a < moved.size(); ++a) {
            for (std::uint32_t b = a + 1; b < moved.size(); ++b) {
                const float depth = moved[a].radius + moved[b].radius - distance(moved[a].pos, moved[b].pos);
                const bool found =
                    next != all.end() && next->phase != ContactPhase::end && next->a.index == a && next->b.index == b;
                if (!found) {
                    ASSERT_FALSE(depth > 0 && moved[a].meets(moved[b])) << a << " and " << b;
                    continue;
                }
                ASSERT_TRUE(moved[a].meets(moved[b]) && (depth > -0.01f || next->impulse > 0));
                ASSERT_NEAR(next->depth, std::max(depth, 0.0f), 1e-3f);
                if (depth < 2) {
                    ASSERT_THAT(next->normal, test::near((moved[a].pos - moved[b].pos).normalized(), 1e-3f));
                    ASSERT_NEAR(distance(next->point, moved[a].pos), moved[a].radius - depth / 2, 1e-2f);
                }
                ASSERT_TRUE(last.empty() || (next->phase == ContactPhase::stay) == last.contains({a, b}));
                now.insert({a, b});
                ++next;
            }
        }
        ASSERT_GT(now.size(), 1500U);
        ASSERT_TRUE(std::all_of(next, all.end(), [](const BodyContact& c) { return c.phase == ContactPhase::end; }));
        last = now;
    }
    for (const BodyContact& c : world.contacts.all()) {
        if (!crowd[c.a.index].sensor && !crowd[c.b.index].sensor && crowd[c.a.index].mask != 2 &&
            crowd[c.b.index].mask != 2) {
            ASSERT_LT(c.depth, 3.5f);
        }
    }
}

TEST(Heaps, OneInFreeFlightKeepsItsMomentumAndGainsNoEnergy) {
    Rng rng(2);
    std::vector<Body> cloud;
    for (int i = 0; i < 900; ++i) {
        const Vec2 place = Vec2(Vec2i{i % 30 - 15, i / 30 - 15}) * 10.2f;
        cloud.push_back({.pos = place,
                         .vel = Vec2{30, 0} - place / 2 + rng.in_disc(20),
                         .radius = 5,
                         .mass = rng.range(1, 9),
                         .restitution = i % 20 == 0 ? 0.8f : 0,
                         .friction = rng.unit()});
    }
    const auto totals = [&] {
        std::array<double, 3> sums{};
        for (const Body& b : cloud)
            sums = {sums[0] + b.mass * b.vel.x, sums[1] + b.mass * b.vel.y, sums[2] + b.mass * b.vel.length_squared()};
        return sums;
    };
    auto [x, y, energy] = totals();
    Stepper world;
    std::size_t most = 0;
    for (int tick = 0; tick < 30; ++tick) {
        world.step(cloud);
        most = std::max(most, world.contacts.all().size());
        ASSERT_LT(totals()[2], energy * 1.00001);
        energy = totals()[2];
    }
    EXPECT_GT(most, 1024U);
    EXPECT_NEAR(totals()[0], x, 2);
    EXPECT_NEAR(totals()[1], y, 2);
}

TEST(Heaps, ARamCrushesOneOnlyOnceItHasNoRoomAndItSpreadsOutAgain) {
    std::vector<Body> grains = loose_grains(30, 30, 0.2f);
    std::vector<Body> bin = bin_for(30);
    Body ram{.pos = {255, -560}, .vel = {0, 120}, .size = {600, 80}, .kind = BodyKind::kinematic};
    float area = 0;
    for (const Body& grain : grains) area += pi * grain.radius * grain.radius;
    Stepper world;
    int crushed = 0;
    while (area / (510 * -ram.bounds().max().y) < 1) {
        world.step(grains, bin, ram).crushed(grains, [&](Body&) { ++crushed; });
        ASSERT_TRUE(crushed == 0 || area / (510 * -ram.bounds().max().y) > 0.75f);
        for (const Body& grain : grains) {
            ASSERT_LE(grain.vel.length(), 240);
            ASSERT_TRUE(Rect(0, -600, 510, 600).contains(grain.pos)) << grain.pos;
        }
    }
    EXPECT_GT(crushed, 900);
    ram.vel.y = -600;
    world.run(120, grains, bin, ram);
    world.step(grains, bin, ram).crushed(grains, [&](Body&) { ADD_FAILURE() << "still crushed"; });
    for (const BodyContact& contact : world.contacts.all())
        ASSERT_TRUE(contact.a.group != 0 || contact.depth < 0.3f) << contact.depth;
}

TEST(Heaps, TimeScaleZeroFreezesOne) {
    std::vector<Body> grains = loose_grains(30, 25, 0.5f);
    std::vector<Body> bin = bin_for(30);
    Stepper world{.contacts{{.gravity = {0, 900}}}};
    world.run(200, grains, bin);
    const std::vector<Body> before = grains;
    world.time.dt = world.time.time_scale = 0;
    world.run(5, grains, bin);
    for (std::size_t i = 0; i < grains.size(); ++i) {
        ASSERT_THAT(grains[i].pos, test::near(before[i].pos, 0.05f));
        ASSERT_EQ(grains[i].vel, before[i].vel);
    }
}

TEST(Heaps, APairBeginsAndEndsOnceThoughBodiesShiftInTheirVector) {
    struct Grain {
        Body body;
        int name = 0;
    };
    std::vector<Grain> grains;
    grains.reserve(900);
    for (const Body& body : loose_grains(30, 30, 0)) grains.push_back({body, static_cast<int>(grains.size())});
    for (std::size_t i = 0; i < grains.size(); i += 40) grains[i].body.size = {1, 1};
    std::vector<Body> bin = bin_for(30);
    Stepper world{.contacts{{.gravity = {0, 900}}}};
    world.run(150, grains, bin);
    Rng rng(5);
    std::set<std::pair<int, int>> last;
    for (int tick = 0; tick < 40; ++tick) {
        const auto gone = grains.begin() + rng.integer(0, 800);
        const int name = gone->name;
        grains.erase(gone);
        const std::size_t orphans =
            std::erase_if(last, [&](auto pair) { return pair.first == name || pair.second == name; });
        const ContactView hits = world.step(grains, bin);
        std::set<std::pair<int, int>> now;
        std::size_t stayed = 0;
        hits.each<Grain, Grain>([&](Grain& a, Grain& b, auto hit) {
            now.insert({a.name, b.name});
            stayed += hit.phase == ContactPhase::stay ? 1 : 0;
            ASSERT_TRUE(tick == 0 || (hit.phase == ContactPhase::stay) == last.contains({a.name, b.name}));
        });
        std::size_t ended = 0;
        hits.ended<Grain, Grain>([&](Grain*, Grain*) { ++ended; });
        ASSERT_TRUE(tick == 0 || ended == last.size() + orphans - stayed) << "in tick " << tick;
        last = now;
    }
    EXPECT_GT(last.size(), 1024U);
}

// A copy has to search for all its pairs, while the original remembers most of them.
TEST(Heaps, AStillOneFindsThePairsOfBodiesThatAreMovedGrownOrMasked) {
    std::vector<Body> grains = loose_grains(30, 20, 0);
    std::vector<Body> bin = bin_for(30);
    Stepper world{.contacts{{.gravity = {0, 900}}}};
    world.run(150, grains, bin);
    for (Body& grain : grains) grain.friction = 0.5f;
    world.run(50, grains, bin);
    ASSERT_GT(world.contacts.all().size(), grains.size());
    Rng rng(6);
    for (int tick = 0; tick < 120; ++tick) {
        Body& odd = rng.pick(grains);
        if (tick % 12 == 0) odd.place(rng.point_in({10, -180, 490, 20}));
        if (tick % 12 == 3) odd.radius += 0.7f;
        if (tick % 12 == 6) odd.mask = 0;
        if (tick % 12 == 9) bin[1].pos.x += tick % 24 == 9 ? -2 : 2;
        if (tick % 12 == 11) std::ranges::find(grains, 0, &Body::mask)->mask = 0xffff;
        Stepper fresh = world;
        std::vector<Body> fresh_grains = grains;
        std::vector<Body> fresh_bin = bin;
        world.step(grains, bin);
        fresh.step(fresh_grains, fresh_bin);
        ASSERT_TRUE(std::ranges::equal(grains, fresh_grains, {}, &Body::pos, &Body::pos)) << "in tick " << tick;
        ASSERT_EQ(world.contacts.all().size(), fresh.contacts.all().size());
    }
}

// Every compiler and processor must give this number.
TEST(Heaps, EveryVectorWidthAndACopyGiveTheSameBits) {
    for (const int lanes : {1, 4, 8, 16}) {
        detail::limit_lanes(lanes);
        Quarry quarry;
        while (quarry.count < 80) quarry.tick();
        ASSERT_GT(quarry.contacts.all().size(), 1200U);
        Quarry copy = quarry;
        while (quarry.count < 110) quarry.tick(), copy.tick();
        EXPECT_EQ(copy.trace, quarry.trace) << lanes;
        EXPECT_EQ(quarry.trace, 115'770'925'430'964'889ULL) << lanes;
    }
}

}  // namespace
