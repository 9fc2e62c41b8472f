#include <array>
#include <limits>
#include <numeric>
#include <vector>

#include <gmock/gmock.h>

#include <rondo/base/math/rng.hpp>

namespace {

using namespace rondo;

TEST(Rng, MatchesThePublishedPcg32Vectors) {
    Rng rng(42);
    for (const std::uint32_t expected :
         {0xA15C02B7U, 0x7B47F409U, 0xBA1D3330U, 0x83D2F293U, 0xBFA4784BU, 0xCBED606EU}) {
        EXPECT_EQ(rng.bits(), expected);
    }
}

// The expected values come from the same algorithm in arbitrary-precision integers.
TEST(Rng, RangedValuesAndShufflesMatchAStoredList) {
    Rng rng(1);
    std::vector<int> rolls(1000);
    std::int64_t weighted = 0;
    for (int i = 0; i < 1000; ++i) {
        rolls[i] = rng.integer(1, 100);
        weighted += std::int64_t{rolls[i]} * (i + 1);
    }
    EXPECT_THAT(std::vector(rolls.begin(), rolls.begin() + 8), testing::ElementsAre(61, 5, 81, 51, 58, 11, 69, 79));
    EXPECT_EQ(weighted, 24846339);

    std::array<int, 10> cards{};
    std::iota(cards.begin(), cards.end(), 0);
    rng.shuffle(cards);
    EXPECT_THAT(cards, testing::ElementsAre(8, 7, 5, 3, 9, 6, 1, 0, 2, 4));
}

TEST(Rng, IntegersCoverBothEndsEvenly) {
    Rng rng(2);
    std::array<int, 3> seen{};
    for (int i = 0; i < 30'000; ++i) ++seen.at(rng.integer(-1, 1) + 1);
    for (const int count : seen) EXPECT_NEAR(count, 10'000, 400);

    Rng twin = rng;
    EXPECT_EQ(rng.integer(std::numeric_limits<int>::min(), std::numeric_limits<int>::max()),
              static_cast<int>(twin.bits() - 0x8000'0000U));
    EXPECT_DEATH(rng.integer(2, 1), "give the lower bound first");
}

TEST(Rng, ShapesHaveTheRightSpread) {
    Rng rng(3);
    constexpr int draws = 40'000;
    int in_half_radius = 0;
    int in_one_deviation = 0;
    for (int i = 0; i < draws; ++i) {
        in_half_radius += rng.in_disc(10).length() < 5 ? 1 : 0;
        in_one_deviation += std::abs(rng.normal(7, 2) - 7) < 2 ? 1 : 0;
        ASSERT_TRUE((Rect{10, 20, 5.001f, 5.001f}.contains(rng.point_in({10, 20, 5, 5}))));
    }
    EXPECT_NEAR(in_half_radius, draws * 0.25, 400);
    EXPECT_NEAR(in_one_deviation, draws * 0.6827, 400);
}

}  // namespace
