#include <rapidcheck.h>

#include <rondo/app/accumulator.hpp>
#include <rondo/base/math/rng.hpp>

#include "support/print.hpp"

namespace {

using namespace rondo;
using namespace rondo::detail;

// Counts ticks, and knows where the loop would draw something that moves one unit a tick.
struct Pacing {
    int frame(Duration measured) {
        const int due = pacer.advance(measured);
        ticks += due;
        return due;
    }
    [[nodiscard]] double position() const { return ticks + static_cast<double>(pacer.alpha()); }

    FramePacer pacer{60, 250_ms};
    int ticks = 0;
};

TEST(Pacing, ShortFramesRunNoTickAndALongOneSeveral) {
    Pacing pacing;
    EXPECT_EQ(pacing.frame(5_ms), 0);
    EXPECT_EQ(pacing.frame(5_ms), 0);
    EXPECT_EQ(pacing.frame(41_ms), 3);
}

TEST(Pacing, AHugeFrameIsClampedAndOwesNothing) {
    Pacing pacing;
    EXPECT_EQ(pacing.frame(5_s), 15);
    EXPECT_EQ(pacing.pacer.alpha(), 0);
    EXPECT_EQ(pacing.frame({}), 0);
    EXPECT_EQ(pacing.frame(Duration{} - 1_s), 0);
    EXPECT_EQ(pacing.frame(1_s / 60), 1);
    EXPECT_EQ(FramePacer(60, 1_s / 30).advance(5_s), 2);
}

TEST(Pacing, SeveralHugeFramesOweNothingEither) {
    Pacing pacing;
    for (const Duration measured : {5_s, 6_s, 5_s, 4_s}) EXPECT_EQ(pacing.frame(measured), 15);
    for (int frame = 0; frame < 120; ++frame) ASSERT_EQ(pacing.frame(1_s / 60), 1) << frame;
}

TEST(Pacing, ClockNoiseNeitherDriftsNorJudders) {
    Pacing pacing;
    for (int frame = 0; frame < 3600; ++frame) {
        const Duration measured = frame % 2 == 0 ? 16.4_ms : 16.933_ms;
        const double before = pacing.position();
        pacing.frame(measured);
        if (frame < 60) continue;
        ASSERT_NEAR(pacing.position() - before, 60 * measured.seconds(), 0.02) << frame;
    }
    EXPECT_NEAR(pacing.ticks, 3600, 1);
}

TEST(Pacing, MotionIsEvenOnAnyDisplayThoughTheLoopWakesLate) {
    for (const int hertz : {60, 75, 144, 1000}) {
        const Duration period = 1_s / hertz;
        const double stride = 60.0 / hertz;
        Pacing pacing;
        Rng rng(1);
        Duration lateness{};
        for (int frame = 0; frame < 10 * hertz; ++frame) {
            // Measured times are out by up to 15%, and yet each frame is shown exactly one period after the last.
            const Duration late = period * rng.range(0, 0.15f);
            const double before = pacing.position();
            pacing.frame(period + late - std::exchange(lateness, late));
            if (frame < 60) continue;
            ASSERT_NEAR(pacing.position() - before, stride, 0.04 * stride) << hertz;
        }
        EXPECT_NEAR(pacing.ticks, 600, 1) << hertz;
    }
}

TEST(Pacing, AnyFramesRunExactlyTheTicksThatTheirSumHolds) {
    EXPECT_TRUE(rc::check([](const std::vector<std::uint32_t>& frames) {
        const int rate = *rc::gen::inRange(1, 1001);
        Accumulator accumulator(rate);
        std::int64_t total = 0;
        std::int64_t ticks = 0;
        for (const std::uint32_t flicks : frames) {
            total += flicks / 16;
            ticks += accumulator.advance({flicks / 16});
            RC_ASSERT(ticks == total * rate / Duration::per_second);
            RC_ASSERT(accumulator.alpha() >= 0 && accumulator.alpha() < 1);
        }
    }));
}

}  // namespace
