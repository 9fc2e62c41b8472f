// Text with a rim fades as a picture of it would.
#include <algorithm>

#include "studio.hpp"

namespace {

using namespace rondo;
using namespace test;

// How many pixels are not `amount` of the way from one picture to another.
int off_the_way(const Picture& picture, const Picture& from, const Picture& to, float amount) {
    int wrong = 0;
    for (std::size_t i = 0; i < picture.pixels.size(); ++i) {
        const Color a = picture.pixels[i];
        const Color b = mix(from.pixels[i], to.pixels[i], amount);
        if (std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)}) > 4) ++wrong;
    }
    return wrong;
}

class Fading : public Studio {
protected:
    static constexpr Vec2i size{96, 48};
    static constexpr Color ground{40, 120, 200};

    Picture words(float opacity, float rim_opacity = 1) {
        Painter c = begin(size, ground);
        const TextOptions style{.size = 32,
                                .color = colors::yellow.faded(opacity),
                                .outline = 4,
                                .outline_color = colors::black.faded(rim_opacity)};
        c.text({-6, 2}, "mm", style);  // it runs off the screen
        c.camera({.center = {7.3f, 0}, .zoom = 0.7f, .angle = 0.3f});
        c.text({24, -14}, "ill", style);
        return shot();
    }
};
ON_BOTH_BACKENDS(Fading);

TEST_P(Fading, TextTakesItsRimWithIt) {
    EXPECT_EQ(count(words(0), ground), size.x * size.y);
    const Picture solid = words(1);
    EXPECT_GT(count(solid, colors::black), 300);
    for (const float opacity : {0.9f, 0.1f, 0.5f}) {
        EXPECT_EQ(off_the_way(words(opacity), filled(size, ground), solid, opacity), 0) << opacity;
    }
}

TEST_P(Fading, ARimOfItsOwnIsEvenWhereLettersMeet) {
    const Picture half_rim = words(1, 0.5f);
    EXPECT_EQ(off_the_way(half_rim, words(1, 0), words(1), 0.5f), 0);
    EXPECT_EQ(off_the_way(words(0.5f, 0.5f), filled(size, ground), half_rim, 0.5f), 0);
}

TEST_P(Fading, TextKeepsItsOrderAndClipInAnyTarget) {
    const auto frame = [&](float opacity) {
        Painter c = begin(size, ground);
        const TextOptions style{.size = 32, .color = colors::white.faded(opacity), .outline = 3};
        c.rect({0, 20, 96, 4}, {.color = colors::red, .layer = 1});
        c.rect({0, 0, 96, 48}, {.color = ground, .layer = -1});
        c.sprite(c.render({40, 48}, [&] { c.text({2, 0}, "W", style); }), {}, {.origin = {}});
        const auto clipped = c.clip({50, 0, 25, 30});
        const auto sorted = c.transform({44, 0}, {.y_sort = true});
        c.text({}, "WW", style);
        return shot();
    };
    EXPECT_EQ(off_the_way(frame(0.5f), frame(0), frame(1), 0.5f), 0);
}

TEST_P(Fading, HundredsOfTextsShareAPassAndTwoDrawCalls) {
    Painter c = begin({400, 300}, ground);
    for (int i = 0; i < 300; ++i) {
        c.text(Vec2i{10 + i % 20 * 19, 10 + i / 20 * 18}, "8", {.color = colors::white.faded(0.5f), .outline = 2});
    }
    const Picture picture = shot();
    EXPECT_EQ(renderer().stats().passes, 2);
    EXPECT_EQ(renderer().stats().draw_calls, 2);
    for (int y = 12; y < 28; ++y) EXPECT_THAT(picture.at(15 + 19 * 19, y + 14 * 18), about(picture.at(15, y), 2));
    EXPECT_EQ(list.texts().size(), 300);
    EXPECT_THAT(list.sprites(), testing::IsEmpty());
}

TEST_P(Fading, ABitmapFontsThickRimIsWholeAndFadesToo) {
    use({{"dot", filled({1, 1}, colors::white)},
         {"dots.fnt",
          "info size=24 unicode=1\ncommon lineHeight=1 base=1 scaleW=1 scaleH=1 pages=1\npage id=0 file=\"dot.png\"\n"
          "char id=46 x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=2 page=0 chnl=15\n"}});
    const auto dots = [&](float opacity) {
        begin({11, 9}, ground)
            .text({4, 4}, "..", {.color = colors::white.faded(opacity), .outline = 3, .font = "dots"});
        return shot();
    };
    const Picture solid = dots(1);
    EXPECT_EQ(count(solid, colors::white), 2);
    EXPECT_EQ(count(solid, colors::black), 9 * 7 - 2);
    EXPECT_EQ(off_the_way(dots(0.5f), filled({11, 9}, ground), solid, 0.5f), 0);
}

}  // namespace
