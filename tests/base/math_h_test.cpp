// It is compiled on its own and with no precompiled header, so that <math.h> comes first.
// clang-format off
#include <math.h>
// clang-format on

#include <gtest/gtest.h>

#include <rondo/base/math/preferred_math.hpp>

namespace {

TEST(MathHeader, IsAsItWasForCodeThatDoesNotUseRondo) {
    static_assert(std::is_same_v<decltype(sin(1.0f) + sqrt(1.0f)), float>);
    EXPECT_TRUE(isnan(acos(2.0f)));
    EXPECT_EQ(pow(2, 3) + pow(2.0f, 3) + pow(2.0f, 3.0), 24);
}

TEST(MathHeader, LeavesPlainNamesToRondo) {
    using namespace rondo;
    // Rondo's differ from the library's here, on purpose.
    EXPECT_EQ(sin(1e30f), 0);
    EXPECT_EQ(cos(1e30f), 1);
    EXPECT_EQ(tan(1e30f), 0);
    EXPECT_EQ(asin(2.0f), pi / 2);
    EXPECT_EQ(acos(2.0f), 0);
    EXPECT_EQ(atan2(0.0f, -0.0f), 0);
    static_assert(std::is_same_v<decltype(pow(2.0f, 3) + pow(2, 3.0f) + atan(1.0f) + exp(1.0f) + log(1.0f)), float>);
}

}  // namespace
