#include <algorithm>
#include <set>

#include <rondo/base/math/rng.hpp>
#include <rondo/render/sorter.hpp>

#include "studio.hpp"

namespace {

using namespace rondo;
using namespace test;
using testing::ElementsAre;

class Sprites : public Studio {};
ON_BOTH_BACKENDS(Sprites);

TEST_P(Sprites, TurnFlipScaleAndCutAsAsked) {
    use({{"a", drawn({"RG", "BY"})}});
    Painter c = begin({16, 4});
    c.sampling(Sampling::nearest);
    c.sprite("a", {1, 1});
    c.sprite("a", {3, 1}, {.angle = 90_deg});
    c.sprite("a", {5, 1}, {.flip_x = true});
    c.sprite("a", {7, 1}, {.flip_y = true});
    c.sprite("a", {10, 2}, {.scale = 2});
    c.sprite("a", {12, 0}, {.origin = {0, 0}, .source = Rect{1, 0, 1, 2}, .size = Vec2{4, 2}});
    c.sprite("a", {2, 4}, {.tint = colors::green, .origin = {1, 1}});
    c.sprite("a", {3, 2}, {.origin = {0, 0}, .source = Rect{-1, 1, 9, 9}});
    EXPECT_THAT(letters(shot()), ElementsAre("RGBRGRBYRRGGGGGG",  //
                                             "BYYGYBRGRRGGYYYY",  //
                                             "KGKKBYKKBBYYKKKK",  //
                                             "KGKKKKKKBBYYKKKK"));
    EXPECT_EQ(renderer().stats().draw_calls, 1);
}

TEST_P(Sprites, BlendAsTheirModeSaysAndLeaveAnOpaqueTargetOpaque) {
    use({{"half", filled({1, 1}, {200, 100, 0, 128})}});
    Painter c = begin({3, 1}, {100, 100, 100});
    c.sprite("half", {0.5f, 0.5f});
    c.sprite("half", {1.5f, 0.5f}, {.blend = BlendMode::additive});
    c.sprite("half", {2.5f, 0.5f}, {.blend = BlendMode::multiply});
    const Picture picture = shot();
    EXPECT_THAT(picture.pixels, ElementsAre(about({150, 100, 50}), about({200, 150, 100}), about({89, 70, 50})));
    for (const Color pixel : picture.pixels) EXPECT_EQ(pixel.a, 255);
    EXPECT_EQ(renderer().stats().draw_calls, 2);
}

TEST_P(Sprites, HaveNoDarkFringeBesideClearTexels) {
    use({{"edge", drawn({"W."})}});
    begin({64, 1}, colors::white).sprite("edge", {32, 0.5f}, {.scale = 32});
    EXPECT_THAT(shot().pixels, testing::Each(about(colors::white)));
}

TEST_P(Sprites, KeepStraightAlphaOnAClearBackground) {
    use({{"half", filled({1, 1}, {200, 100, 0, 128})}});
    begin({2, 1}, colors::clear).sprite("half", {0.5f, 0.5f});
    EXPECT_THAT(shot().pixels, ElementsAre(about({200, 100, 0, 128}), colors::clear));
}

TEST_P(Sprites, HaveTheSameGreyAsTheClearAndAsShapes) {
    const Color grey{41, 41, 41};
    use({{"grey", filled({4, 4}, grey)}, {"white", filled({4, 4}, colors::white)}});
    Painter c = begin({16, 4}, grey);
    c.sprite("grey", {2, 2});
    c.sprite("white", {6, 2}, {.tint = grey});
    c.rect({8, 0, 4, 4}, {.color = grey});
    EXPECT_EQ(count(shot(), grey), 64);
}

TEST_P(Sprites, LeaveNoSeamAndNoBleedBetweenTiles) {
    use({{"green", filled({4, 4}, colors::green)},
         {"red", filled({4, 4}, colors::red)},
         {"sheet", drawn({"RRRRRR", "RGGGGR", "RGGGGR", "RGGGGR", "RGGGGR", "RRRRRR"})}});
    for (const Sampling sampling : {Sampling::linear, Sampling::nearest}) {
        for (const float zoom : {1.0f, 1.37f, 3.3f}) {
            for (int step = 0; step <= 10; ++step) {
                Painter c = begin({64, 64}, colors::blue);
                c.sampling(sampling);
                c.camera({.center = Vec2{38, 38} + Vec2{0.1f, 0.1f} * static_cast<float>(step), .zoom = zoom});
                for (int i = 0; i < 400; ++i) {
                    const Vec2 pos = Vec2i{i % 20 * 4, i / 20 * 4};
                    if (i % 3 == 0) c.sprite("green", pos);
                    if (i % 3 != 0) c.sprite("sheet", pos, {.source = Rect{1, 1, 4, 4}});
                }
                ASSERT_EQ(count(shot(), colors::green), 64 * 64) << "zoom " << zoom << ", step " << step;
            }
        }
    }
}

TEST_P(Sprites, AreAllDrawnPastEveryUsualLimit) {
    use({{"dot", filled({1, 1}, colors::white)}});
    for (const int total : {8193, 16385, 70000}) {
        Painter c = begin({300, 300});
        for (int i = 0; i < total; ++i) {
            // Each has a transform of its own, so that the table of rows passes the same limits.
            const auto moved = c.transform(Vec2i{i % 300, i / 300});
            c.sprite("dot", {0.5f, 0.5f});
        }
        EXPECT_EQ(count(shot(), colors::white), total);
        EXPECT_EQ(renderer().stats().draw_calls, 1);
    }
}

TEST_P(Sprites, WithEqualKeysPutTheLastOnTopAcrossPages) {
    use({{"red", filled({2048, 1}, colors::red)}, {"green", filled({1, 2048}, colors::green)}});
    for (int total = 97; total <= 100; ++total) {
        Painter c = begin({1, 1});
        for (int i = 0; i < total; ++i) {
            c.sprite(i % 2 == 0 ? AssetId{"red"} : AssetId{"green"}, {0.5f, 0.5f}, {.layer = 2, .y_sort = true});
        }
        EXPECT_EQ(shot().at(0, 0), total % 2 == 0 ? colors::green : colors::red);
        EXPECT_EQ(renderer().stats().draw_calls, 1);
    }
}

TEST_P(Sprites, AreOrderedByLayerThenExactYThenCall) {
    use({{"dot", filled({1, 1}, colors::white)}});
    constexpr int columns = 500;
    for (const bool by_y : {false, true}) {
        Rng rng(1);
        Painter c = begin({columns, 1});
        std::vector<std::tuple<int, float, int>> top(columns, {-99, 0, 0});
        for (int i = 0; i < columns * 12; ++i) {
            // Some of these differ only in their last bits.
            const float y = static_cast<float>(rng.integer(-1, 1)) *
                            (1 + 0x1p-23f * static_cast<float>(rng.integer(0, 3) << rng.integer(0, 23)));
            const int layer = rng.integer(-1, 1);
            const auto clipped = c.clip({0, 0, static_cast<float>(columns - i % 2 * (i % columns < 400)), 1});
            c.sprite("dot", {static_cast<float>(i % columns) + 0.5f, y},
                     {.scale = {1, 20}, .tint = rgb(i), .layer = layer, .y_sort = by_y});
            top[i % columns] = std::max(top[i % columns], {layer, by_y ? y : 0, i});
        }
        const Picture picture = shot();
        for (int x = 0; x < columns; ++x) ASSERT_EQ(picture.at(x, 0), rgb(std::get<2>(top[x]))) << x;
    }
}

// No picture could show the order of so many.
TEST(Sorter, GivesTheOrderOfAStableSortHoweverTheQuadsLie) {
    using detail::Quad;
    constexpr float infinity = std::numeric_limits<float>::infinity();
    render::Sorter sorter;
    for (int trial = 0; trial < 96; ++trial) {
        Rng rng(trial);
        detail::Drawing drawing;
        const std::uint32_t groups[] = {drawing.add_group(), drawing.add_group()};
        drawing.add_row(detail::SpaceRow{.sort_y = std::numeric_limits<float>::quiet_NaN()});
        drawing.add_row(detail::SpaceRow{.sort_y = 40});
        std::vector<std::tuple<int, bool, float, std::uint32_t>> expected;
        const auto count = static_cast<std::uint32_t>(std::array{1, 40, 700, 9000}[trial % 4]);
        for (std::uint32_t i = 0; i < count; ++i) {
            if (i % 300 % 250 == 0) drawing.use(groups[i % 300 / 250], {});
            const float even = rng.range(-100, 100);
            const float rare = rng.chance(0.002f) ? even * infinity : even;
            const float y = std::array{even, std::floor(even),
                                       7.0f, even + (i % 2 == 0 ? 1e7f : 0),
                                       rare, even * even * even * even * even}[trial / 4 % 6];
            const int order = rng.chance(0.01f) ? rng.integer(0, 0xFFFF) : 0x4000 + rng.integer(0, trial / 24 * 3);
            const bool by_y = !rng.chance(0.1f);
            const bool shares = rng.chance(0.05f);
            drawing.add({0, y}, {1, 1}, 0, colors::white,
                        std::uint64_t(order) << Quad::order_shift | (by_y ? Quad::y_sort : 0) |
                            (shares ? std::uint64_t{1} << Quad::space_shift : 0));
            if (i % 300 < 250) expected.emplace_back(order, by_y, !by_y ? 0 : shares ? 40 : y, i);
        }
        std::vector<std::uint32_t> runs;
        for (std::uint32_t run = 0; run < drawing.runs.size(); run += 2) runs.push_back(run);
        std::vector<std::uint32_t> sorted(expected.size());
        sorter.sort(drawing, runs, true, sorted);
        std::ranges::sort(expected);
        for (std::size_t i = 0; i < sorted.size(); ++i) ASSERT_EQ(sorted[i], std::get<3>(expected[i])) << trial;
    }
}

TEST_P(Sprites, InAYSortedTransformStayTogether) {
    use({{"dot", filled({1, 1}, colors::white)}});
    Painter c = begin({2, 1});
    {
        const auto body = c.transform({0, 5}, {.y_sort = true});
        c.rect({0, -5, 2, 1}, {.color = colors::green});
    }
    c.sprite("dot", {0.5f, 4}, {.scale = {1, 20}, .tint = colors::red, .y_sort = true});
    c.sprite("dot", {1.5f, 6}, {.scale = {1, 20}, .tint = colors::red, .y_sort = true});
    EXPECT_THAT(letters(shot()), ElementsAre("GR"));
}

TEST_P(Sprites, UnderASnappingCameraKeepTheirDistance) {
    use({{"odd", filled({31, 2}, colors::red)}, {"even", filled({32, 2}, colors::green)}});
    for (const float zoom : {1.0f, 2.5f}) {
        std::set<std::size_t> gaps;
        for (int step = -50; step <= 50; ++step) {
            Painter c = begin({320, 1});
            c.camera({.center = {static_cast<float>(step) / 10, 0}, .zoom = zoom, .snap = true});
            c.sprite("odd", {10.3f, 0});
            c.sprite("even", {50.7f, 0});
            const std::string row = letters(shot())[0];
            gaps.insert(row.find('G') - row.rfind('R') - 1);
        }
        EXPECT_THAT(gaps, ElementsAre(zoom == 1 ? 9 : 22));
    }
}

TEST_P(Sprites, ThatAreMissingShowAChequer) {
    begin({20, 20}).sprite("nothing", {10, 10});
    const Picture picture = shot();
    EXPECT_EQ(count(picture, colors::magenta), 128);
    EXPECT_EQ(count(picture, colors::black), 400 - 256);
}

TEST_P(Sprites, InNineSlicesKeepTheirCorners) {
    use({{"panel", drawn({"RGB", "GWG", "BGR"})}});
    begin({6, 4}).nine_slice("panel", {0, 0, 6, 4}, {.border = 1});
    EXPECT_THAT(letters(shot()), ElementsAre("RGGGGB", "GWWWWG", "GWWWWG", "BGGGGR"));
    begin({4, 2}).nine_slice("panel", {0, 0, 4, 2}, {.border = 1, .scale = 5});
    EXPECT_THAT(letters(shot()), ElementsAre("RGGB", "BGGR"));
}

TEST_P(Sprites, WithNonsenseForNumbersHarmNothingElse) {
    use({{"a", drawn({"RG", "BY"})}});
    const float nan = std::numeric_limits<float>::quiet_NaN();
    Painter c = begin({2, 2});
    c.sprite("a", {nan, nan}, {.layer = -1'000'000, .y_sort = true});
    c.sprite("a", {1e30f, 0}, {.angle = nan, .scale = 0, .source = Rect{9, 9, -1, 0}});
    c.sprite("a", {1, 1}, {.layer = 1'000'000});
    c.camera({.zoom = 0});
    c.circle({}, nan);
    c.text({}, "x", {.size = nan, .wrap = nan});
    EXPECT_THAT(letters(shot()), ElementsAre("RG", "BY"));
}

class Views : public Studio {};
ON_BOTH_BACKENDS(Views);

TEST_P(Views, ClipToTheRightPixelsOnADenseLetterboxedWindow) {
    const ViewFit fit = scale_modes::letterbox({1600, 1200}, {640, 360}, {0.5f, 0.5f});
    EXPECT_EQ(fit.to_view(Vec2{400, 300} * 2), (Vec2{320, 180}));
    EXPECT_EQ(fit.to_view(Vec2{0, 75} * 2), (Vec2{0, 0}));
    list.begin({1600, 1200}, fit, colors::blue);
    Painter c(list, art);
    const auto clipped = c.clip({10, 10, 100, 50});
    c.rect({-100, -100, 1000, 1000});
    const Picture picture = shot();
    EXPECT_EQ(count(picture, colors::white), 250 * 125);
    EXPECT_EQ(picture.at(25, 175), colors::white);
    EXPECT_EQ(picture.at(274, 299), colors::white);
    EXPECT_EQ(count(picture, colors::black), 1600 * 300);
}

TEST_P(Views, PutTheHudAboveTheWorldAndEachSceneAboveTheLast) {
    list.begin({6, 1}, scale_modes::letterbox({6, 1}, {4, 1}, {0.5f, 0.5f}), colors::black);
    Painter game(list, art);
    game.hud();
    game.rect({0, 0, 1, 1}, {.color = colors::yellow, .layer = -5});
    game.no_camera();
    game.rect({-9, 0, 11, 1}, {.color = colors::red, .layer = 5});
    game.background(colors::green);
    Painter sliding(list, art, {3, 0});
    sliding.rect({-9, 0, 99, 1}, {.color = colors::blue, .layer = -9});
    sliding.background(colors::white);
    EXPECT_THAT(letters(shot()), ElementsAre("KYRGBK"));
}

TEST_P(Views, KeepEachCameraInItsViewport) {
    Painter c = begin({8, 2});
    for (const float x : {0.0f, 0.5f}) {
        c.camera({.center = {100, 0}, .angle = x * tau, .viewport = {x, 0, 0.5f, 1}});
        c.rect({0, -9, 100, 18}, {.color = colors::red});
        c.rect({100, 0, 100, 9}, {.color = colors::green});
    }
    EXPECT_THAT(letters(shot()), ElementsAre("RRKKGGRR", "RRGGKKRR"));
}

TEST_P(Views, DrawAShootersPausedFrameInOneCall) {
    use({{"ship", filled({8, 8}, colors::red)}});
    Painter game = begin({64, 64});
    game.camera({.center = {5, 5}, .zoom = 2});
    game.sprite("ship", {}, {.layer = 2});
    game.sprite("ship", {}, {.blend = BlendMode::additive});
    game.circle({}, 4);
    game.hud();
    game.text({}, "Score {}", 1);
    Painter pause(list, art);
    pause.background(colors::black.faded(0.5f));
    pause.text({}, "Paused");
    shot();
    EXPECT_EQ(renderer().stats().draw_calls, 1);
}

}  // namespace
