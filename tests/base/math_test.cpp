#include <bit>
#include <cmath>
#include <limits>

#include <gtest/gtest.h>

#include <rondo/base/math/rng.hpp>

namespace {

using namespace rondo;

constexpr float infinity = std::numeric_limits<float>::infinity();

// The worst distance, in floats, between `ours` and the C library's double-precision result, over random arguments.
std::int64_t worst_ulps(float low, float high, float (*ours)(float), double (*exact)(double)) {
    const auto rank = [](float x) -> std::int64_t {
        const auto bits = std::bit_cast<std::int32_t>(x);
        return bits < 0 ? -(bits & 0x7FFF'FFFF) : bits;
    };
    Rng rng(1);
    std::int64_t worst = 0;
    for (int i = 0; i < 50'000; ++i) {
        const float x = rng.range(low, high);
        worst = std::max(worst, std::abs(rank(ours(x)) - rank(static_cast<float>(exact(x)))));
    }
    return worst;
}

TEST(Math, TrigIsWithinOneUlp) {
    for (const float reach : {1e-3f, 7.0f, 1e6f}) {
        EXPECT_LE(worst_ulps(-reach, reach, math::sin, std::sin), 1);
        EXPECT_LE(worst_ulps(-reach, reach, math::cos, std::cos), 1);
        EXPECT_LE(worst_ulps(-reach, reach, math::tan, std::tan), 1);
        EXPECT_LE(worst_ulps(-reach, reach, math::atan, std::atan), 1);
    }
    EXPECT_LE(worst_ulps(-1, 1, math::asin, std::asin), 1);
    EXPECT_LE(worst_ulps(-1, 1, math::acos, std::acos), 1);
}

TEST(Math, ExponentialsAreWithinOneUlp) {
    EXPECT_LE(worst_ulps(-110, 95, math::exp, std::exp), 1);
    EXPECT_LE(worst_ulps(0, 2, math::log, std::log), 1);
    EXPECT_LE(worst_ulps(0, 1e30f, math::log, std::log), 1);
    EXPECT_LE(
        worst_ulps(0, 100, [](float x) { return math::pow(x, 2.5f); }, [](double x) { return std::pow(x, 2.5); }), 1);
}

TEST(Math, Atan2KnowsEachQuadrant) {
    for (const Vec2 v : {Vec2{3, 4}, {-3, 4}, {-3, -4}, {3, -4}, {0, 1}, {-1, 0}, {0, -1}, {infinity, infinity}}) {
        EXPECT_FLOAT_EQ(math::atan2(v.y, v.x), std::atan2(v.y, v.x));
    }
    EXPECT_EQ(math::atan2(0, 0), 0);
}

TEST(Math, PowerIsExactWhereItCanBe) {
    EXPECT_EQ(math::pow(2, 10), 1024);
    EXPECT_EQ(math::pow(-3, 3), -27);
    EXPECT_EQ(math::pow(-3, 2), 9);
    EXPECT_EQ(math::pow(0, 0), 1);
    EXPECT_EQ(math::pow(0, 2), 0);
    EXPECT_EQ(math::pow(0, -1), infinity);
    EXPECT_TRUE(std::isnan(math::pow(-2, 0.5f)));
}

TEST(Math, WildAnglesStayInRange) {
    for (const float angle : {1e9f, -1e12f, 3e38f}) {
        EXPECT_NEAR(direction(angle).length(), 1, 1e-6);
        EXPECT_LE(std::abs(wrap_angle(angle)), pi);
    }
    EXPECT_TRUE(std::isnan(math::sin(infinity)));
    EXPECT_EQ(math::acos(1.0001f), 0);
}

TEST(Math, AnglesMixTheShortWayRound) {
    EXPECT_NEAR(wrap_angle(mix(Angle{350_deg}, Angle{30_deg}, 0.5f)), 10_deg, 1e-6);
    EXPECT_NEAR(wrap_angle(270_deg), -90_deg, 1e-6);
}

}  // namespace
