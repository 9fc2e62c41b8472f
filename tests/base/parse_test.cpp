#include <rondo/base/parse.hpp>

#include "support/print.hpp"

namespace {

using rondo::detail::parse_real;
using testing::Optional;

TEST(ParseReal, GivesTheNearestDouble) {
    EXPECT_THAT(parse_real("0.1"), Optional(0.1));
    EXPECT_THAT(parse_real("-12.5E+3"), Optional(-12'500.0));
    EXPECT_THAT(parse_real("+.5"), Optional(0.5));
    EXPECT_THAT(parse_real("7."), Optional(7.0));
    EXPECT_THAT(parse_real("4.9e-324"), Optional(0x1p-1074));
    EXPECT_THAT(parse_real("9007199254740993.0000001"), Optional(0x1p53 + 2));
    EXPECT_THAT(parse_real("0e99999999999999999999"), Optional(0.0));
    EXPECT_TRUE(std::signbit(parse_real("-0").value_or(1)));
}

TEST(ParseReal, RefusesAllButAWholeFiniteNumber) {
    for (const char* text : {"", ".", "-", "+-1", " 1", "1 ", "1,5", "1.2.3", "1e", "1e+", "e5", "0x10", "inf", "nan",
                             "1e309", "1e-400", "1e99999999999999999999"}) {
        EXPECT_FALSE(parse_real(text)) << text;
    }
}

}  // namespace
