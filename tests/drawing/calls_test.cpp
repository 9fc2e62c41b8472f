// The ways in which a game may spell a call.
#include <rondo/draw/painter.hpp>

#include "support/print.hpp"

namespace {

using namespace rondo;

struct TextCalls : testing::Test {
    TextCalls() { list.begin({640, 360}, scale_modes::letterbox({640, 360}, {640, 360}, {}), colors::black); }

    // That each of `count` calls drew these words at this size.
    void expect_all(std::size_t count, const std::string& words, float size) const {
        EXPECT_EQ(list.texts().size(), count);
        EXPECT_THAT(list.texts(), testing::Each(testing::AllOf(testing::Field(&DrawnText::text, words),
                                                               testing::Field(&DrawnText::size, size))));
    }

    Art art;
    DrawList list;
    TextOptions large{.size = 32};
};

TEST_F(TextCalls, OptionsMayComeBeforeBetweenOrAfterAFormatAndItsValues) {
    Painter c(list, art);
    const std::string name = "Ann";
    c.text({1, 2}, {.size = 32}, "{} has {:02}", name, 7);
    c.text({1, 2}, "{} has {:02}", {.size = 32}, name, 7);
    c.text({1, 2}, "{} has {:02}", name, 7, {.size = 32});
    c.text({1, 2}, large, "{} has {:02}", "Ann", 7);
    c.text({1, 2}, "{} has {:02}", large, "Ann", 7);
    c.text({1, 2}, "{} has {:02}", "Ann", 7, large);
    c.text({1, 2}, "{1} has {0:02}", 7, name, TextOptions{.size = 32});
    c.text({1, 2}, "{who} has 07", fmt::arg("who", name), {.size = 32});
    c.text({1, 2}, fmt::runtime(name + " has {:02}"), 7, {.size = 32});
    expect_all(9, "Ann has 07", 32);
}

TEST_F(TextCalls, AStringWithNoValuesIsNeverAFormat) {
    Painter c(list, art);
    const std::string typed = "{a}}";
    char buffer[16] = "{a}}";
    c.text({}, typed, {.size = 32});
    c.text({}, {.size = 32}, typed);
    c.text({}, large, std::string_view(typed));
    c.text({}, large, typed.c_str());
    c.text({}, large, buffer);
    c.text({}, large, typed.empty() ? "none" : "{a}}");
    c.text({}, {.size = 32}, "{a}}");
    c.text({}, "{a}}", large);
    c.text({}, {typed.data(), typed.size()}, large);
    expect_all(9, "{a}}", 32);
}

template <class... Values>
void label(Painter& c, fmt::format_string<const Values&...> format, const Values&... values) {
    c.text({}, format, values...);
}

TEST_F(TextCalls, OptionsMayBeEmptyOrLeftOut) {
    Painter c(list, art);
    constexpr std::string_view constant = "{}3";
    c.text({}, "123");
    c.text({}, "123", {});
    c.text({}, {}, "123");
    c.text({}, {}, "{}", 123);
    c.text({}, "{}", 123, {});
    c.text({}, constant, 12);
    label(c, "{}{}", 1, 23);
    expect_all(7, "123", 16);
}

TEST_F(TextCalls, ThereMayBeManyValues) {
    Painter c(list, art);
    c.text({}, "{}{}{}{}{}{}{}890", 1, 2, 3, 4, 5, 6, 7, {.size = 32});
    c.text({}, "{}{}{}{}{}{}{}{}{}{}", 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, large);
    c.text({}, {.size = 32}, "{}{}{}{}{}{}{}{}{}{}", 1, 2, 3, 4, 5, 6, 7, 8, 9, 0);
    expect_all(3, "1234567890", 32);
}

TEST_F(TextCalls, OptionsThatAreGivenTwiceAssert) {
    Painter c(list, art);
    EXPECT_DEATH(c.text({}, "{}", {.size = 32}, 1, {.color = colors::red}), "options twice");
}

TEST_F(TextCalls, MeasureTakesWhatTextDoes) {
    const Vec2 size = art.measure("Wave 12", large);
    EXPECT_THAT(size, test::near(art.measure("Wave 12") * 2));
    EXPECT_EQ(art.measure({.size = 32}, std::string("Wave 12")), size);
    EXPECT_EQ(art.measure({.size = 32}, "Wave {}", 12), size);
    EXPECT_EQ(art.measure("Wave {}", 12, {.size = 32}), size);
    EXPECT_GT(art.measure("Wave {}", large).x, art.measure("Wave ", large).x);
}

TEST_F(TextCalls, ASpriteMayBeNamedByAConditional) {
    Painter c(list, art);
    for (const bool pad : {true, false}) {
        c.sprite(pad ? "ui/pad" : "ui/key", {});
        c.sprite(pad ? "ui/pad" : "ui/keyboard", {}, {.angle = 1});
    }
    EXPECT_EQ(list.sprites("ui/pad").size(), 2U);
    EXPECT_EQ(list.sprites("ui/key").size(), 1U);
    EXPECT_EQ(list.sprites("ui/keyboard").size(), 1U);
}

TEST(Names, AnyStringNamesWhatItsLiteralDoes) {
    static_assert(AssetId("ui/pad").hash() == hash_name("ui/pad"));
    const auto id = [](AssetId given) { return given; };
    const auto name = [](HashedName given) { return std::pair(AssetId(given), std::string(given.text)); };
    for (const bool pad : {true, false}) {
        const std::string same_length = pad ? "ui/pad" : "ui/key";
        const std::string longer = pad ? "ui/pad" : "ui/keyboard";
        EXPECT_EQ(id(pad ? "ui/pad" : "ui/key").hash(), hash_name(same_length));
        EXPECT_EQ(id(pad ? "ui/pad" : "ui/keyboard").hash(), hash_name(longer));
        EXPECT_EQ(id(longer).hash(), hash_name(longer));
        EXPECT_EQ(name(pad ? "ui/pad" : "ui/key"), std::pair(id(same_length), same_length));
        EXPECT_EQ(name(pad ? "ui/pad" : "ui/keyboard"), std::pair(id(longer), longer));
    }
    char buffer[32] = "ui/pad\0left over";
    EXPECT_EQ(name(buffer), name("ui/pad"));
    EXPECT_EQ(id(buffer), id("ui/pad"));
}

TEST(Formats, TheEnginesValuesShowTheirNumbersByTheSpec) {
    EXPECT_EQ(format_text("{} {:.1f}", Vec2{1.5f, -2}, Vec2{1.26f, 3}), "(1.5, -2) (1.3, 3.0)");
    EXPECT_EQ(format_text("{} {:03}", Vec2i{1, -2}, Vec2i{7, 42}), "(1, -2) (007, 042)");
    EXPECT_EQ(format_text("{0} {0:.{1}f}", Rect{0, 1, 16, 9.5f}, 1), "(0, 1, 16, 9.5) (0.0, 1.0, 16.0, 9.5)");
    EXPECT_EQ(format_text("{} {} {:.1f}", 2_s, 120_ms, 1260_ms), "2s 0.12s 1.3s");
    EXPECT_EQ(format_text("{:.3f}", 36'000_s + 1_ms), "36000.001s");
    EXPECT_EQ(format_text("{} {:>10}", rgb(0xFF8000), Color{1, 2, 3, 4}), "#ff8000  #01020304");
}

TEST(Formats, ADurationAndAColourReadBackAsDataFilesGiveThem) {
    EXPECT_EQ(Duration::from_text(format_text("{}", 1_s / 60)).value(), 1_s / 60);
    EXPECT_EQ(Color::from_text(format_text("{}", Color{9, 8, 7, 6})).value(), (Color{9, 8, 7, 6}));
}

}  // namespace
