// Pictures that are drawn smaller than they are.
#include <algorithm>

#include <rondo/app/open_assets.hpp>
#include <rondo/assets/art/art_contents.hpp>
#include <rondo/base/math/rng.hpp>
#include <rondo/render/plan.hpp>

#include "studio.hpp"

namespace {

using namespace rondo;
using namespace test;

constexpr Color quarter_grey{64, 64, 64};

// Every fourth column is white. Around them is a red frame.
Picture stripes(int side, int frame = 0) {
    Picture picture = filled({side + 2 * frame, side + 2 * frame}, colors::red);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            picture.pixels[(y + frame) * picture.size.x + x + frame] = x % 4 == 0 ? colors::white : colors::black;
        }
    }
    return picture;
}

class Minified : public Studio {
protected:
    // The red picture is taller, so it is packed first, and the others lie at odd places beside it.
    Minified() {
        use({{"red", filled({37, 300}, colors::red)},
             {"stripes", stripes(256)},
             {"framed", stripes(128, 3)},
             {"same.glsl", "vec4 shade(Pixel p) { return picture(p.uv); }"}});
    }

    // Draws at several offsets within a pixel. All that is drawn must be an even grey, right to its edges.
    void expect_grey(int least_pixels, auto draw) {
        for (const float offset : {0.0f, 0.25f, 0.55f, 0.8f}) {
            Painter c = begin({96, 96}, colors::blue);
            const auto moved = c.transform({48 + offset, 48 + offset / 2});
            draw(c);
            Picture picture = shot();
            std::erase(picture.pixels, colors::blue);
            ASSERT_GE(std::ssize(picture.pixels), least_pixels);
            const auto wrong = std::ranges::find_if(picture.pixels, [](Color pixel) {
                return pixel.r != pixel.g || std::abs(pixel.g - quarter_grey.g) > 2;
            });
            ASSERT_TRUE(wrong == picture.pixels.end()) << testing::PrintToString(*wrong) << " at " << offset;
        }
    }
};
ON_BOTH_BACKENDS(Minified);

TEST_P(Minified, SpritesShowTheirMeanAtAnyOffsetScaleAndAngle) {
    for (const float side : {64.0f, 51.0f, 43.0f, 32.0f, 19.0f, 5.0f, 2.0f}) {
        for (const float angle : {0.0f, 0.6f}) {
            SCOPED_TRACE(format_text("side {}, angle {}", side, angle));
            expect_grey(static_cast<int>(side * (side - 1)),
                        [&](Painter& c) { c.sprite("stripes", {}, {.angle = angle, .scale = side / 256}); });
        }
    }
}

TEST_P(Minified, AChequerAtHalfItsSizeIsAnEvenGreyAsItMoves) {
    Picture chequer = filled({32, 32}, colors::black);
    for (int i = 0; i < 32 * 32; ++i) chequer.pixels[i] = (i + i / 32) % 2 == 0 ? colors::white : colors::black;
    use({{"chequer", chequer}});
    for (const float offset : {0.0f, 0.25f, 0.55f, 0.8f}) {
        begin({8, 8}).sprite("chequer", {4 + offset, 4 + offset}, {.scale = 0.5f});
        for (const Color pixel : shot().pixels) ASSERT_NEAR(pixel.g, 128, 2) << offset;
    }
}

TEST_P(Minified, PartsOfASheetTakeNothingFromBeyondThem) {
    for (const float scale : {0.25f, 0.17f, 0.125f, 0.02f}) {
        SCOPED_TRACE(scale);
        expect_grey(4, [&](Painter& c) { c.sprite("framed", {}, {.scale = scale, .source = Rect{3, 3, 128, 128}}); });
    }
}

TEST_P(Minified, NineSlicesMeshesAndShadersShowTheMeanToo) {
    expect_grey(32 * 70,
                [](Painter& c) { c.nine_slice("stripes", {-16, -35, 32, 70}, {.border = 32, .scale = 0.125f}); });
    expect_grey(400, [](Painter& c) {
        c.mesh(std::array<MeshVertex, 3>{{{{0, 0}, {0, 0}}, {{32, 0}, {1, 0}}, {{0, 32}, {0, 1}}}},
               {.sprite = "stripes"});
    });
    expect_grey(32 * 32, [](Painter& c) {
        const auto shaded = c.shader("same");
        c.sprite("stripes", {}, {.scale = 0.125f});
    });
}

TEST_P(Minified, TilesShowTheirMeanWithNoSeam) {
    std::vector<int> cells(std::size_t{40} * 40);
    for (std::size_t i = 0; i < cells.size(); ++i) cells[i] = static_cast<int>(i * 7 % 64 + 1);
    for (const float zoom : {0.25f, 0.17f, 0.125f, 0.03f}) {
        SCOPED_TRACE(zoom);
        expect_grey(300, [&](Painter& c) {
            const auto far = c.transform({}, {.angle = zoom == 0.17f ? 0.4f : 0, .scale = zoom});
            c.tiles("framed", {-500, -500}, cells, 40, {.margin = 3});
        });
    }
}

TEST_P(Minified, TilesOfLessThanAPixelBlendWithEachOther) {
    use({{"set", drawn({"WWKK", "WWKK"})}});
    std::vector<int> cells(std::size_t{64} * 64, 2);
    for (std::size_t i = 0; i < cells.size(); i += 4) cells[i] = 1;
    expect_grey(16 * 16, [&](Painter& c) {
        const auto far = c.transform({}, {.scale = 0.125f});
        c.tiles("set", {}, cells, 64, {.size = {2, 2}});
    });
}

TEST_P(Minified, BitmapFontsShowTheirMean) {
    use({{"page", stripes(64, 3)},
         {"bars.fnt",
          "info size=64 unicode=1\ncommon lineHeight=64 base=64 scaleW=70 scaleH=70 pages=1\n"
          "page id=0 file=\"page.png\"\n"
          "char id=65 x=3 y=3 width=64 height=64 xoffset=0 yoffset=0 xadvance=64 page=0 chnl=15\n"}});
    expect_grey(128, [](Painter& c) { c.text({}, "AA", {.size = 8, .font = "bars"}); });
}

TEST_P(Minified, OffscreenPicturesShowTheirMeanInEachFrame) {
    Painter first = begin({8, 8});
    first.sprite(first.render({257, 131}, [] {}, colors::red), {}, {.scale = 0.125f});
    shot();
    expect_grey(32 * 16, [](Painter& c) {
        const RenderTarget target = c.render({257, 131}, [&] { c.sprite("stripes", {}, {.origin = {}}); }, colors::red);
        c.sprite(target, {}, {.scale = 0.125f, .source = Rect{0, 0, 256, 131}});
    });
}

// The reference is the plain mean of each block of texels.
TEST_P(Minified, PicturesKeepTheirDetailAndTheirBorder) {
    Rng rng(1);
    Picture noise = filled({64, 64}, {});
    for (Color& pixel : noise.pixels) pixel = rgb(rng.bits());
    use({{"red", filled({37, 300}, colors::red)}, {"noise", noise}});
    for (const int block : {1, 2, 4}) {
        const int side = 64 / block;
        begin({side, side}).sprite("noise", {}, {.scale = 1 / static_cast<float>(block), .origin = {}});
        const Picture picture = shot();
        // Where a mipmap lies askew of the blocks, only the border is read from the picture itself.
        for (int y = 0; y < side; ++y) {
            for (int x = 0; x < side; x += block == 4 ? side - 1 : 1) {
                int sum = 0;
                for (int i = 0; i < block * block; ++i) sum += noise.at(x * block + i % block, y * block + i / block).g;
                ASSERT_NEAR(picture.at(x, y).g, static_cast<float>(sum) / static_cast<float>(block * block), 2)
                    << block;
            }
        }
    }
}

TEST_P(Minified, PixelArtKeepsItsOwnColours) {
    begin({64, 64}).sprite("stripes", {32.3f, 32}, {.scale = 0.15f, .sampling = Sampling::nearest});
    const Picture picture = shot();
    EXPECT_GT(count(picture, colors::white), 0);
    EXPECT_EQ(count(picture, colors::white) + count(picture, colors::black), 64 * 64);
}

class FirstPaks : public Studio {};
ON_BOTH_BACKENDS(FirstPaks);

TEST_P(FirstPaks, DrawThroughTheirOwnShaders) {
    art = Art::open(detail::contents_of(open_assets(FIXTURES "/1/kit.pak").value()).pak).value();
    const auto knight = [&](std::optional<float> sway) {
        Painter c = begin({64, 64}, colors::blue);
        const auto shaded = sway ? c.shader("ripple", {0, *sway}) : c.scope();
        c.sprite("knight", {32, 32}, {.scale = 2, .sampling = Sampling::nearest});
        return shot();
    };
    const Picture plain = knight({});
    EXPECT_LT(count(plain, colors::blue), 64 * 64 - 100);
    EXPECT_EQ(knight(0), plain);
    EXPECT_NE(knight(0.2f), plain);
}

TEST(TargetTextures, KeepTheirSizesWhenAnotherComesBeforeThem) {
    std::vector<Vec2i> textures{{8, 8}, {4, 4}};
    render::line_up(textures, std::array<Vec2i, 3>{{{9, 9}, {8, 8}, {4, 4}}}, std::identity{});
    EXPECT_THAT(textures, testing::ElementsAre(Vec2i{}, Vec2i{8, 8}, Vec2i{4, 4}));
}

}  // namespace
