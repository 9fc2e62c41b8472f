#include <rondo/draw/painter.hpp>
#include <rondo/kit/particles/particles.hpp>
#include <rondo/state/binary/hash.hpp>

#include "support/print.hpp"

namespace {

using namespace rondo;

Clocks at(Duration time) { return {.scaled = time}; }

std::vector<DrawnShape> discs(const ParticleCloud& cloud, Duration time) {
    const Art art;
    DrawList list;
    list.begin({100, 100}, {}, colors::black);
    Painter painter(list, art);
    cloud.draw(painter, at(time));
    return list.shapes();
}

TEST(Particles, FollowTheLawsOfMotion) {
    ParticleStyle style{
        .count = 1, .life = 4_s, .speed = 10, .variety = 0, .spread = 0, .gravity = {0, 6}, .size = 8, .end_size = 0};
    ParticleCloud thrown;
    thrown.emit(at(1_s), {5, 5}, style);
    EXPECT_THAT(discs(thrown, 3_s), testing::ElementsAre(testing::FieldsAre(test::near({25, 17}), Vec2{4, 4},
                                                                            Color{255, 255, 255, 128}, 0)));
    EXPECT_TRUE(discs(thrown, 999_ms).empty());
    EXPECT_TRUE(discs(thrown, 5_s).empty());
    EXPECT_TRUE(thrown.active(at(4999_ms)));
    EXPECT_FALSE(thrown.active(at(5_s)));

    style.drag = 2;
    ParticleCloud dragged;
    dragged.emit(at(0_s), {}, style);
    Vec2 pos;
    Vec2 vel{10, 0};
    for (int step = 0; step < 2000; ++step) {
        vel += (style.gravity - vel * style.drag) * 0.001f;
        pos += vel * 0.001f;
    }
    EXPECT_THAT(discs(dragged, 2_s).at(0).center, test::near(pos, 0.02f));
}

TEST(Particles, StayInTheirFanAndKeepTheirCourseAsOthersDie) {
    ParticleCloud cloud;
    cloud.emit(at(0_s), {}, {.count = 200, .life = 1_s, .speed = 100, .angle = 90_deg, .spread = 20_deg});
    const auto early = discs(cloud, 375_ms);
    const auto late = discs(cloud, 750_ms);
    EXPECT_EQ(early.size(), 200);
    EXPECT_NEAR(static_cast<double>(late.size()), 100, 25);
    for (const DrawnShape& disc : late) {
        EXPECT_NEAR(disc.center.angle(), 90_deg, 10.01_deg);
        EXPECT_THAT(early, testing::Contains(testing::Field(&DrawnShape::center, test::near(disc.center / 2))));
    }
}

TEST(Particles, AreStateThatACopyRestoresAndThatDoesNotGrow) {
    struct Counter {
        std::size_t bursts = 0;
        void operator()(std::string_view, const std::vector<detail::ParticleBurst>& all) { bursts = all.size(); }
        void operator()(std::string_view, const Rng&) {}
    } counter;
    ParticleCloud cloud;
    for (int tick = 0; tick < 5000; ++tick) cloud.emit(at(10_ms * tick), {});
    cloud.reflect(counter);
    EXPECT_LT(counter.bursts, 150);

    ParticleCloud snapshot = cloud;
    cloud.emit(at(50_s), {1, 2});
    EXPECT_NE(hash_of(cloud), hash_of(snapshot));
    snapshot.emit(at(50_s), {1, 2});
    EXPECT_EQ(hash_of(cloud), hash_of(snapshot));
    EXPECT_EQ(discs(cloud, 50100_ms).back().center, discs(snapshot, 50100_ms).back().center);
}

}  // namespace
