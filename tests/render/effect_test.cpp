#include <algorithm>

#include <rondo/base/math/rng.hpp>
#include <rondo/kit/particles/particles.hpp>

#include "studio.hpp"

namespace {

using namespace rondo;
using namespace test;
using testing::ElementsAre;

const Asset& invert() {
    static const Asset shader{"invert.glsl",
                              "vec4 shade(Pixel p) { return vec4(p.color.a - p.color.rgb, p.color.a); }"};
    return shader;
}

class Tiles : public Studio {};
ON_BOTH_BACKENDS(Tiles);

TEST_P(Tiles, AreTurnedAsTiledTurnsThem) {
    use({{"set", drawn({"KKKKKK", "KRGKWW", "KBYKWW"})}});
    const std::vector<std::uint32_t> cells{1, 0xA0000001, 1 | tile_flip_x, 1 | tile_flip_y, 0, 2, 3, ~0U};
    begin({8, 4}, colors::clear).tiles("set", {}, cells, 4, {.size = {2, 2}, .margin = 1, .spacing = 1});
    EXPECT_THAT(letters(shot()), ElementsAre("RGBRGRBY", "BYYGYBRG", "..WW....", "..WW...."));
}

TEST_P(Tiles, LeaveNoSeamAndNoBleedWithinOrBetweenChunks) {
    use({{"set", drawn({"RRGGRR", "RRGGRR"})}});
    const std::vector<std::uint8_t> cells(std::size_t{70} * 70, 2);
    for (const Sampling sampling : {Sampling::linear, Sampling::nearest}) {
        for (const float zoom : {1.0f, 1.37f, 3.3f}) {
            for (int step = 0; step <= 10; ++step) {
                Painter c = begin({64, 64}, colors::blue);
                c.camera({.center = Vec2{64, 64} + Vec2{0.1f, 0.1f} * static_cast<float>(step), .zoom = zoom});
                c.tiles("set", {0.3f, 0.3f}, cells, 70, {.size = {2, 2}, .sampling = sampling});
                ASSERT_EQ(count(shot(), colors::green), 64 * 64) << "zoom " << zoom << ", step " << step;
            }
        }
    }
}

TEST_P(Tiles, AreSentOnlyWhenInViewAndChanged) {
    use({{"set", drawn({"RGBY"})}});
    constexpr int side = 1000;
    Rng rng(1);
    std::vector<std::uint16_t> cells(std::size_t{side} * side);
    for (std::uint16_t& cell : cells) cell = static_cast<std::uint16_t>(rng.bits() % 4 + 1);
    const auto show = [&](Vec2i corner, Vec2i size) {
        begin(size).tiles("set", -Vec2(corner), cells, side, {.size = {1, 1}});
        const Picture picture = shot();
        const Color colours[] = {colors::red, colors::green, colors::blue, colors::yellow};
        int wrong = 0;
        for (int i = 0; i < size.x * size.y; i += 7) {
            const int cell = cells[(corner.y + i / size.x) * side + corner.x + i % size.x];
            if (picture.pixels[i] != colours[cell - 1]) ++wrong;
        }
        EXPECT_EQ(wrong, 0) << corner;
        EXPECT_EQ(renderer().stats().draw_calls, 1);
        return renderer().stats().chunks_uploaded;
    };
    EXPECT_EQ(show({40, 40}, {40, 40}), 4);
    EXPECT_EQ(renderer().stats().quads, 4);
    EXPECT_EQ(show({45, 40}, {40, 40}), 0);
    cells[50 * side + 50] = cells[50 * side + 50] % 4 + 1;
    EXPECT_EQ(show({50, 50}, {40, 40}), 1);
    // More chunks go by than are kept, and then more are shown at once.
    for (int y = 0; y < side; y += 125) show({0, y}, {side, 125});
    EXPECT_EQ(show({0, 0}, {side, side}), 32 * 32);
    EXPECT_EQ(show({500, 500}, {40, 40}), 0);
}

class Targets : public Studio {};
ON_BOTH_BACKENDS(Targets);

TEST_P(Targets, AreUprightThroughAnyNumberOfThem) {
    for (int depth = 0; depth <= 2; ++depth) {
        Painter c = begin({2, 2});
        const auto draw = [&](const auto& self, int left) -> void {
            if (left == 0) c.rect({0, 0, 1, 1}, {.color = colors::red});
            if (left > 0) c.sprite(c.render({2, 2}, [&] { self(self, left - 1); }), {1, 1});
        };
        draw(draw, depth);
        EXPECT_THAT(letters(shot()), ElementsAre("RK", "KK")) << depth;
        EXPECT_EQ(renderer().stats().passes, depth + 1);
    }
}

TEST_P(Targets, HaveLayersOfTheirOwnAndFadeAsOne) {
    Painter c = begin({4, 1}, colors::blue);
    c.rect({3, 0, 1, 1}, {.color = colors::yellow, .layer = 1});
    c.camera({.center = {102, 0.5f}});
    const RenderTarget pair = c.render({4, 1}, [&] {
        c.rect({0, 0, 2, 1}, {.color = colors::red, .layer = 9});
        c.rect({1, 0, 3, 1}, {.color = colors::green});
    });
    c.sprite(pair, {100, 0}, {.tint = colors::white.faded(0.6f), .origin = {}});
    EXPECT_THAT(shot().pixels,
                ElementsAre(about({153, 0, 102}), about({153, 0, 102}), about({0, 153, 102}), colors::yellow));
}

class Shaders : public Studio {};
ON_BOTH_BACKENDS(Shaders);

TEST_P(Shaders, SeeTheirValuesPictureAndPlace) {
    use({{"a", drawn({"RG", "BY"})},
         invert(),
         {"mirror.glsl", "vec4 shade(Pixel p) { return picture(p.uv.yx) * p.tint; }"},
         {"facts.glsl",
          "vec4 shade(Pixel p) { return vec4(vec3(value(7), floor(p.pos.y), picture_size().x) / 255.0, 1.0); }"}});
    Painter c = begin({6, 2});
    {
        const auto mirrored = c.shader("mirror");
        c.sprite("a", {1, 1});
        const auto inverted = c.shader("invert");
        c.rect({2, 0, 2, 2}, {.color = colors::blue});
    }
    c.sprite("a", {5, 1});
    EXPECT_THAT(letters(shot()), ElementsAre("RBYYRG", "GYYYBY"));

    Painter next = begin({1, 2});
    const auto told = next.shader("facts", {0, 0, 0, 0, 0, 0, 0, 77});
    next.sprite("a", {1, 1});
    EXPECT_THAT(shot().pixels, ElementsAre(Color{77, 0, 2}, Color{77, 1, 2}));
}

TEST_P(Shaders, AfterTheWorldLeaveTheHudAndTheBarsAlone) {
    use({invert()});
    list.begin({6, 1}, scale_modes::letterbox({6, 1}, {4, 1}, {0.5f, 0.5f}), colors::black);
    Painter c(list, art);
    c.post("invert");
    c.rect({0, 0, 1, 1}, {.color = colors::blue, .layer = max_layer});
    c.hud();
    c.rect({1, 0, 1, 1}, {.color = colors::blue});
    EXPECT_THAT(letters(shot()), ElementsAre("KYBWWK"));

    Painter pause(list, art);
    const auto part = pause.clip({1, 0, 2, 1});
    pause.rect({2, 0, 1, 1}, {.color = colors::red});
    pause.post("invert", {}, -1);
    EXPECT_THAT(letters(shot()), ElementsAre("KYYRWK"));
}

TEST_P(Shaders, ThatAreMissingChangeNothing) {
    Painter c = begin({1, 1});
    const auto shaded = c.shader("nothing");
    c.rect({0, 0, 1, 1}, {.color = colors::red});
    c.post("nothing");
    EXPECT_EQ(shot().at(0, 0), colors::red);
}

class Effects : public Studio {};
ON_BOTH_BACKENDS(Effects);

TEST_P(Effects, BloomSpreadsOnlyWhatIsBrightAndEvenly) {
    const auto glow = [&](Color color, float radius) {
        Painter c = begin({256, 256});
        c.rect({112, 112, 32, 32}, {.color = color});
        c.bloom({.radius = radius});
        return shot();
    };
    EXPECT_EQ(count(glow(colors::gray, 16), colors::black), 256 * 256 - 32 * 32);
    const Picture wide = glow(colors::red, 40);
    const Picture picture = glow(colors::red, 16);
    EXPECT_GT(picture.at(146, 128).r, 50);
    EXPECT_GT(wide.at(170, 128).r, picture.at(170, 128).r + 3);
    for (int x = 144; x < 255; ++x) {
        ASSERT_GE(picture.at(x, 128).r, picture.at(x + 1, 128).r);
        ASSERT_THAT(picture.at(255 - x, 128), about({picture.at(128, x).r, 0, 0}, 2));
    }
    EXPECT_EQ(picture.at(0, 0), colors::black);
}

// How much of its light a lamp gives at a fraction of its radius.
int brightness(float fraction) { return static_cast<int>(255 * (1 - fraction * fraction) * (1 - fraction * fraction)); }

TEST_P(Effects, ParticlesLieWhereTheirLawsPutThemAndTheSameAfterARewind) {
    ParticleCloud cloud;
    cloud.emit({}, {32, 16},
               {.count = 400, .life = 2_s, .speed = 20, .variety = 0, .gravity = {0, 32}, .end_color = colors::white});
    const auto at = [&](Duration time) {
        Painter c = begin({64, 64});
        cloud.draw(c, {.scaled = time});
        return shot();
    };
    const Picture ring = at(1_s);
    // A ring of radius 20, 4 thick, which has fallen by 16.
    for (const Vec2i on : {Vec2i{12, 32}, {51, 32}, {32, 12}, {32, 51}}) EXPECT_EQ(ring.at(on.x, on.y), colors::white);
    EXPECT_NEAR(ink(ring) / (tau * 20), 4.5f, 0.5f) << "soft edges that pile up add at most half a pixel on each side";
    EXPECT_EQ(ink(at(2_s)), 0);
    EXPECT_EQ(at(1_s), ring);
}

TEST_P(Effects, LightsAddTheirColoursToTheAmbient) {
    Painter c = begin({200, 100}, colors::white);
    c.lighting({0, 0, 40});
    c.light({50.5f, 50.5f}, 80, {.color = colors::red});
    c.light({110.5f, 50.5f}, 40, {.color = colors::green});
    c.hud();
    c.rect({199, 0, 1, 1});
    const Picture picture = shot();
    const auto level = [](float fraction) { return static_cast<std::uint8_t>(brightness(fraction)); };
    EXPECT_THAT(picture.at(50, 50), about({255, 0, 40}, 2));
    EXPECT_THAT(picture.at(90, 50), about({level(0.5f), level(0.5f), 40}, 2));
    EXPECT_EQ(picture.at(190, 50), (Color{0, 0, 40}));
    EXPECT_EQ(picture.at(199, 0), colors::white);
}

TEST_P(Effects, ShadowsFallBehindSolidsAndWallsWithSoftEdges) {
    for (const float mirror : {1.0f, -1.0f}) {
        Painter c = begin({200, 200}, colors::white);
        c.lighting(colors::black);
        const auto centred = c.transform({100, 100}, {.scale = {1, mirror}});
        c.light({}, 1000, {.softness = 6});
        c.shadow(Rect{20, -10, 20, 10});
        c.shadow(Rect{20, 0, 20, 10});
        c.shadow(std::array<Vec2, 2>{{{-30, -15}, {-30, 15}}});
        const Picture picture = shot();
        EXPECT_GT(picture.at(124, 107).r, 250) << "the solid itself is lit";
        EXPECT_GT(picture.at(80, 100).r, 250);
        EXPECT_GT(picture.at(100, 10).r, 245);
        for (int y = 85; y < 115; ++y) ASSERT_LE(picture.at(180, y).r, 1) << "no light leaks where two solids meet";
        EXPECT_LE(picture.at(20, 100).r, 1);
        // The wall's end is in line with the middle of the bulb here.
        EXPECT_NEAR(picture.at(19, 140).r, 126, 12);
        EXPECT_GT(picture.at(19, 160).r, 245);
    }
}

// Everything at once. Drivers differ in the last bits of filtering and blending, and in who owns a pixel on an edge.
TEST(Backends, AgreeWithinTheStatedTolerance) {
    const Art art = *cook_art({{"a", drawn({"RGRG", "BYBY", "W.W.", "KWKW"})}, invert()});
    DrawList list;
    list.begin({640, 400}, scale_modes::letterbox({640, 400}, {320, 180}, {0.5f, 0.5f}), rgb(0x304060));
    Painter c(list, art);
    Rng rng(2);
    c.camera({.center = {160, 90}, .zoom = 1.1f, .angle = 0.1f});
    c.tiles("a", {10, 130}, std::vector<int>(600, 3), 100, {.size = {2, 2}, .sampling = Sampling::nearest});
    for (int i = 0; i < 60; ++i) {
        const Vec2 pos = rng.point_in({0, 0, 320, 120});
        c.sprite(
            "a", pos,
            {.angle = rng.angle(), .scale = 4, .layer = i % 3, .blend = static_cast<BlendMode>(i % 3), .y_sort = true});
    }
    c.nine_slice("a", {230, 125, 60, 30}, {.border = 1, .scale = 4});
    c.circle({60, 60}, 30, {.color = colors::orange, .outline = 3});
    c.line({0, 170}, {320, 150}, {.color = colors::cyan, .width = 2});
    c.polygon(std::array<Vec2, 4>{{{150, 60}, {190, 80}, {150, 100}, {165, 80}}}, {.color = colors::green});
    c.shadow(Rect{150, 70, 20, 20});
    c.light({120, 80}, 160, {.color = rgb(0xFFD090)});
    c.lighting(colors::gray);
    c.bloom();
    c.hud();
    c.sprite(c.render(
                 {40, 20},
                 [&] {
                     c.text({}, "Map");
                     c.post("invert");
                 },
                 colors::red),
             {290, 20});
    c.text({8, 8}, "Two back ends,\none picture", {.outline = 1});

    Picture pictures[2];
    for (int i = 0; const Backend backend : {Backend::vulkan, Backend::gles}) {
        pictures[i] = *(*render::Renderer::create(nullptr, art, {.backend = backend}))->capture(list);
        keep(pictures[i++], "everything_" + testing::PrintToString(backend));
    }
    int apart = 0;
    for (std::size_t i = 0; i < pictures[0].pixels.size(); ++i) {
        const Color a = pictures[0].pixels[i];
        const Color b = pictures[1].pixels[i];
        if (std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)}) > 3) ++apart;
    }
    EXPECT_LE(apart, 640 * 400 / 1000);
    EXPECT_GT(ink(pictures[0]), 20'000);
}

}  // namespace
