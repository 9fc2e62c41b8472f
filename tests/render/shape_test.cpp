#include <algorithm>
#include <set>

#include "studio.hpp"

namespace {

using namespace rondo;
using namespace test;
using testing::ElementsAre;

class Shapes : public Studio {};
ON_BOTH_BACKENDS(Shapes);

TEST_P(Shapes, OnWholePixelsAreCrisp) {
    Painter c = begin({10, 4});
    c.rect({0, 0, 4, 4}, {.color = colors::red, .outline = 1});
    c.rect({5, 1, 2, 2}, {.color = colors::green});
    c.line({8.5f, 0}, {8.5f, 3}, {.round = false});
    EXPECT_THAT(letters(shot()), ElementsAre("RRRRKKKKWK", "RKKRKGGKWK", "RKKRKGGKWK", "RRRRKKKKKK"));
}

TEST_P(Shapes, CoverTheirTrueAreaWithSoftEdges) {
    const auto expect_area = [&](float area) {
        const Picture picture = shot();
        EXPECT_NEAR(ink(picture), area, area * 0.02f);
        EXPECT_GT(64 * 64 - count(picture, colors::white) - count(picture, colors::black), 30);
    };
    begin({64, 64}).circle({32.3f, 31.6f}, 20);
    expect_area(pi * 400);
    begin({64, 64}).circle({32, 32}, 20, {.outline = 3});
    expect_area(pi * (400 - 289));
    begin({64, 64}).rect({12, 22, 40, 20}, {.corner = 8, .angle = 0.4f});
    expect_area(800 - (4 - pi) * 64);
    begin({64, 64}).line({8, 8}, {38, 48}, {.width = 6});
    expect_area(50 * 6 + pi * 9);
    begin({64, 64}).line({8, 8}, {38, 48}, {.width = 0.25f, .round = false});
    expect_area(50 * 0.25f);

    Painter c = begin({64, 64});
    const auto squashed = c.transform({32, 32}, {.scale = {10, 2}});
    c.circle({}, 3);
    expect_area(pi * 30 * 6);
}

TEST_P(Shapes, ThatAreConcaveAreFilledOnceInEitherSense) {
    std::vector<Vec2> arrow{{4, 4}, {60, 32}, {60, 32}, {4, 60}, {24, 32}};
    for (int sense = 0; sense < 2; ++sense) {
        begin({64, 64}).polygon(arrow, {.color = colors::white.faded(0.5f)});
        const Picture picture = shot();
        EXPECT_NEAR(ink(picture), (56.0f * 56 - 56 * 20) / 2 / 2, 8);
        EXPECT_LE(std::ranges::max(picture.pixels, {}, &Color::r).r, 128);
        std::ranges::reverse(arrow);
    }
    begin({64, 64}).polygon(std::vector<Vec2>{{10, 10}, {50, 10}, {50, 50}, {10, 50}}, {.outline = 2});
    EXPECT_NEAR(ink(shot()), 40 * 40 - 36 * 36, 3);
}

TEST_P(Shapes, InAMeshTakeTheirTextureAndColours) {
    use({{"a", drawn({"RG", "BY"})}});
    const MeshVertex corners[] = {{{0, 0}, {1, 0}}, {{4, 0}, {0, 0}}, {{4, 2}, {0, 1}}, {{0, 2}, {1, 1}}};
    const std::uint16_t indices[] = {0, 1, 2, 0, 2, 3};
    begin({4, 2}).mesh(corners, indices, {.sprite = "a", .sampling = Sampling::nearest});
    EXPECT_THAT(letters(shot()), ElementsAre("GGRR", "YYBB"));

    const MeshVertex ramp[] = {{.pos = {0, -9}, .color = colors::red},
                               {.pos = {0, 9}, .color = colors::red},
                               {.pos = {2, 0.5f}, .color = colors::blue}};
    begin({2, 1}).mesh(ramp);
    EXPECT_THAT(shot().pixels, ElementsAre(about({191, 0, 64}), about({64, 0, 191})));
}

TEST_P(Shapes, InAMeshReachTheLastTexelOfTheWidestPictureAndNoFurther) {
    Picture wide = filled({4000, 1}, colors::red);
    wide.pixels.back() = colors::green;
    use({{"wide", wide}, {"other", filled({64, 64}, colors::blue)}});
    const MeshVertex beyond[] = {{{0, 0}, {1, -2}}, {{8, 0}, {2, -2}}, {{0, 8}, {1, 9}}};
    begin({4, 4}).mesh(beyond, {.sprite = "wide"});
    EXPECT_EQ(count(shot(), colors::green), 16);
}

TEST_P(Shapes, KeepEveryValueOfEachChannel) {
    const auto color_of = [](int i) {
        return Color{static_cast<std::uint8_t>(i), static_cast<std::uint8_t>(255 - i),
                     static_cast<std::uint8_t>(i * 7)};
    };
    Painter c = begin({256, 1});
    for (int i = 0; i < 256; ++i) c.rect(Rect::between(Vec2i{i, 0}, Vec2i{i + 1, 1}), {.color = color_of(i)});
    const Picture picture = shot();
    for (int i = 0; i < 256; ++i) ASSERT_EQ(picture.at(i, 0), color_of(i));
}

class Text : public Studio {};
ON_BOTH_BACKENDS(Text);

Rect inked(const Picture& picture) {
    Vec2i low = picture.size;
    Vec2i high;
    for (int y = 0; y < picture.size.y; ++y) {
        for (int x = 0; x < picture.size.x; ++x) {
            if (picture.at(x, y).r < 64) continue;
            low = {std::min(low.x, x), std::min(low.y, y)};
            high = {std::max(high.x, x + 1), std::max(high.y, y + 1)};
        }
    }
    return Rect::between(low, high);
}

TEST_P(Text, HasADifferentMarkForEveryCharacterOfAscii) {
    std::set<std::vector<std::uint8_t>> marks;
    for (char letter = ' '; letter <= '~'; ++letter) {
        begin({20, 20}).text({1, 0}, std::string(1, letter));
        std::vector<std::uint8_t> mark;
        for (const Color pixel : shot().pixels) mark.push_back(pixel.r);
        marks.insert(mark);
    }
    EXPECT_EQ(marks.size(), 95);
}

TEST_P(Text, LiesWhereItsAlignmentAndAnchorSay) {
    const Vec2 size = art.measure("HH\nH", {.size = 32});
    begin({200, 200}).text({100, 100}, "HH\nH", {.size = 32});
    const Rect plain = inked(shot());
    EXPECT_EQ(plain.cropped({100, 100, size.x, size.y}), plain);
    EXPECT_GT(plain.w, size.x - 6);
    begin({200, 200}).text({100, 100}, "HH\nH", {.size = 32, .align = TextAlign::right, .anchor = TextAnchor::bottom});
    EXPECT_THAT(inked(shot()).center(), near(plain.center() - size, 1));
    begin({200, 200}).text({100, 100}, "HH\nH", {.size = 32, .align = TextAlign::center, .anchor = TextAnchor::middle});
    EXPECT_THAT(inked(shot()).center(), near({100, 100}, 1.5f));
    begin({200, 200}).text({100, 100}, "H", {.size = 32, .anchor = TextAnchor::baseline});
    EXPECT_EQ(inked(shot()).max().y, 100);
}

TEST_P(Text, KeepsEdgesOfOnePixelHoweverLarge) {
    Painter c = begin({400, 1});
    c.camera({.center = {6, 6}, .zoom = 30});
    c.text({}, "H");
    const Picture picture = shot();
    EXPECT_LE(std::ranges::count_if(picture.pixels, [](Color pixel) { return pixel.r > 25 && pixel.r < 230; }), 4);
    EXPECT_NEAR(ink(picture), 2 * 1.5 * 30, 1);
}

TEST_P(Text, HasARimAsThickAsAsked) {
    begin({100, 100}, colors::blue).text({20, 10}, "|", {.size = 64, .outline = 5, .outline_color = colors::red});
    const std::string row = letters(shot())[50];
    EXPECT_THAT(row, testing::MatchesRegex("B+[?]?R{4,5}[?]?W{5,6}[?]?R{4,5}[?]?B+"));
}

}  // namespace
