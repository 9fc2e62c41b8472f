#include <rapidcheck.h>

#include <rondo/frame/draw/camera.hpp>
#include <rondo/frame/draw/view.hpp>

#include "support/print.hpp"

namespace {

using namespace rondo;
using namespace rondo::scale_modes;
using test::near;

constexpr Vec2 design{640, 360};
constexpr Vec2 middle{0.5f, 0.5f};

struct Case {
    ScaleMode mode;
    Vec2 window;
    ViewFit fit;
};

constexpr auto cases = std::to_array<Case>({
    {fit_view, {1024, 768}, {{80, 0, 480, 360}, {2.1333f, 2.1333f}, {-170.6667f, 0}}},
    {fit_width, {1024, 768}, {{0, -60, 640, 480}, {1.6f, 1.6f}, {0, 96}}},
    {fit_height, {1024, 768}, {{80, 0, 480, 360}, {2.1333f, 2.1333f}, {-170.6667f, 0}}},
    {no_scale, {1024, 768}, {{0, 0, 640, 360}, {1, 1}, {192, 204}}},
    {stretch, {1024, 768}, {{0, 0, 640, 360}, {1.6f, 2.1333f}, {0, 0}}},
    {letterbox, {1024, 768}, {{0, 0, 640, 360}, {1.6f, 1.6f}, {0, 96}}},
    {expand, {1024, 768}, {{0, -60, 640, 480}, {1.6f, 1.6f}, {0, 96}}},
    {integer, {1024, 768}, {{0, 0, 640, 360}, {1, 1}, {192, 204}}},
    {fit_view, {2560, 1080}, {{0, 45, 640, 270}, {4, 4}, {0, -180}}},
    {fit_width, {2560, 1080}, {{0, 45, 640, 270}, {4, 4}, {0, -180}}},
    {fit_height, {2560, 1080}, {{-106.6667f, 0, 853.3333f, 360}, {3, 3}, {320, 0}}},
    {no_scale, {2560, 1080}, {{0, 0, 640, 360}, {1, 1}, {960, 360}}},
    {stretch, {2560, 1080}, {{0, 0, 640, 360}, {4, 3}, {0, 0}}},
    {letterbox, {2560, 1080}, {{0, 0, 640, 360}, {3, 3}, {320, 0}}},
    {expand, {2560, 1080}, {{-106.6667f, 0, 853.3333f, 360}, {3, 3}, {320, 0}}},
    {integer, {2560, 1080}, {{0, 0, 640, 360}, {3, 3}, {320, 0}}},
});

TEST(ScaleModes, EachGivesItsScaleOriginAndView) {
    for (const Case& expected : cases) {
        SCOPED_TRACE(&expected - cases.data());
        const ViewFit fit = expected.mode(expected.window, design, middle);
        EXPECT_THAT(fit.scale, near(expected.fit.scale));
        EXPECT_THAT(fit.origin, near(expected.fit.origin, 1e-3f));
        EXPECT_THAT(fit.view.min(), near(expected.fit.view.min(), 1e-3f));
        EXPECT_THAT(fit.view.size(), near(expected.fit.view.size(), 1e-3f));
    }
}

TEST(ScaleModes, AWholeScaleIsExact) {
    EXPECT_EQ(expand({2560, 1080}, design, middle).scale, (Vec2{3, 3}));
    EXPECT_EQ(integer({1283, 725}, design, middle).origin, (Vec2{1, 2}));
}

TEST(ScaleModes, ThePointerAndClipsMapThroughTheSameNumbersOnAHiDpiWindow) {
    const ViewFit fit = letterbox({1600, 1200}, design, middle);
    EXPECT_EQ(fit.to_view(Vec2{400, 300} * 2), (Vec2{320, 180}));
    EXPECT_EQ(fit.to_view(Vec2{0, 75} * 2), (Vec2{0, 0}));
    EXPECT_EQ(fit.to_pixels(Rect{10, 10, 100, 50}), (Rect{25, 175, 250, 125}));
}

TEST(ScaleModes, AnyWindowShowsAViewThatFitsItAndKeepsTheAnchor) {
    EXPECT_TRUE(rc::check([] {
        const Vec2 window = Vec2i{*rc::gen::inRange(1, 5000), *rc::gen::inRange(1, 5000)};
        const Vec2 size = Vec2i{*rc::gen::inRange(16, 2000), *rc::gen::inRange(16, 2000)};
        const Vec2 anchor = Vec2(Vec2i{*rc::gen::inRange(0, 5), *rc::gen::inRange(0, 5)}) / 4;
        for (const ScaleMode mode : {letterbox, expand, integer, fit_view, fit_width, fit_height, no_scale, stretch}) {
            const ViewFit fit = mode(window, size, anchor);
            const Rect shown = fit.to_pixels(fit.view);
            const Rect room = Rect::between({}, window).grown(0.1f);
            RC_ASSERT(!shown.empty() && room.contains(shown.min()) && room.contains(shown.max()));
            RC_ASSERT(distance(fit.to_pixels(size * anchor), window * anchor) < (mode == integer ? 1.5f : 0.1f));
            if (mode != letterbox && mode != integer && mode != no_scale)
                RC_ASSERT(distance(shown.size(), window) < 0.1f);
            if (mode != stretch) RC_ASSERT(fit.scale.x == fit.scale.y);
        }
        // A game that shows exactly its design must see the same bits in every window, or its hash would differ.
        RC_ASSERT(letterbox(window, size, anchor).view == Rect::between({}, size));
    }));
}

TEST(Camera, MapsTheWorldToItsViewportAndBack) {
    const Camera camera{.center = {100, 100}, .zoom = 2, .angle = 90_deg, .viewport = {0.5f, 0, 0.5f, 1}};
    const Rect view = Rect::between({}, design);
    EXPECT_THAT(camera.to_view({100, 110}, view), near({500, 180}));
    EXPECT_THAT(camera.to_world({500, 180}, view), near({100, 110}));
    EXPECT_THAT(camera.visible(view).size(), near({180, 160}));
}

}  // namespace
