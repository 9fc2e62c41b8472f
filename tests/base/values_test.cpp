#include <limits>

#include <rondo/base/bytes.hpp>
#include <rondo/base/name.hpp>
#include <rondo/base/time/blended.hpp>

#include "support/print.hpp"

namespace {

using namespace rondo;

TEST(Vec2, TurnsClockwiseOnAScreenWhoseYGrowsDown) {
    EXPECT_THAT((Vec2{2, 0}.rotated(90_deg)), test::near({0, 2}));
    EXPECT_EQ((Vec2{3, 4}.normalized()), (Vec2{0.6f, 0.8f}));
    EXPECT_EQ(Vec2{}.normalized(), Vec2{});
    EXPECT_EQ((Vec2{30, 40}.limited(5)), (Vec2{3, 4}));
    EXPECT_EQ(approach(Vec2{0, 0}, {0, 3}, 5), (Vec2{0, 3}));
}

TEST(Rect, NeighboursShareNoPoint) {
    const Rect left{0, 0, 10, 10};
    const Rect right{10, 0, 10, 10};
    EXPECT_FALSE(left.overlaps(right));
    EXPECT_FALSE(left.contains({10, 5}));
    EXPECT_TRUE(right.contains({10, 5}));
    EXPECT_TRUE(left.cropped(right).empty());
    EXPECT_EQ(left.cropped({5, -5, 20, 10}), (Rect{5, 0, 5, 5}));
}

TEST(Color, MixRoundsAndClampsAnOvershoot) {
    EXPECT_EQ(mix(colors::black, rgb(0xFF6400), 0.5f), (Color{128, 50, 0}));
    EXPECT_EQ(mix(colors::gray, colors::red, 3), colors::red);
    EXPECT_EQ(colors::white.faded(std::numeric_limits<float>::quiet_NaN()).a, 0);
}

TEST(Duration, LiteralsAreExact) {
    EXPECT_EQ((1_ms).flicks, 705'600);
    EXPECT_EQ(125_ms * 8, 1_s);
    EXPECT_EQ(0.125_s, 125_ms);
    EXPECT_EQ(seconds(-0.5), Duration{} - 500_ms);
    EXPECT_GT(seconds(1e300), 1000_s);
}

TEST(Blended, MovesOnlyDuringTheTickInWhichItWasSet) {
    Blended<float> x = 10;
    EXPECT_EQ(x.at({.alpha = 0.5f, .count = 0}), 10);
    x.set({.count = 5}, 11);
    x.set({.count = 5}, 12);
    EXPECT_EQ(x.at({.alpha = 0.5f, .count = 5}), 11);
    EXPECT_EQ(x.at({.alpha = 0.5f, .count = 6}), 12);
    x.place(-30);
    EXPECT_EQ(x.at({.alpha = 0.5f, .count = 5}), -30);
}

TEST(HashedName, IsFoldedFnv1aHoweverItIsSpelt) {
    constexpr std::uint64_t fnv_of_foobar = 0x85944171F73967E8ULL;
    EXPECT_EQ(HashedName("foobar").hash, fnv_of_foobar ^ (fnv_of_foobar >> 32));
    EXPECT_EQ(HashedName(std::string("foobar")).hash, HashedName("foobar").hash);
}

TEST(Bytes, AReadPastTheEndGivesZeroAndIsRemembered) {
    detail::ByteWriter writer;
    writer.put_varint(300);
    writer.put_text("hi");
    const Bytes bytes = writer.take();
    EXPECT_EQ(text_of(bytes), "\xAC\x02\x02hi");

    detail::ByteReader reader(bytes);
    EXPECT_EQ(reader.get_varint(), 300U);
    EXPECT_EQ(reader.get<std::uint32_t>(), 0U);
    EXPECT_FALSE(reader.ok());
}

TEST(Text, MalformedUtf8BecomesReplacementCharacters) {
    std::u32string points;
    for (std::string_view text = "aé日😀\xC0\x80\xED\xA0"; !text.empty();) points += take_code_point(text);
    EXPECT_TRUE(points == U"aé日😀\uFFFD\uFFFD\uFFFD\uFFFD");
}

TEST(Text, ALogLineStaysOneLine) {
    testing::internal::CaptureStderr();
    log_line("no file {}", "a\nb\x1b");
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "no file a?b?\n");
}

}  // namespace
