#include <rondo/app/touch_overlay.hpp>
#include <rondo/render/renderer.hpp>

#include "support/print.hpp"

namespace {

using namespace rondo;

TEST(TouchOverlay, AButtonIsSeenWhereItWorksThoughThatIsOverABar) {
    const Vec2i upright{200, 400};
    const detail::ActionMap actions;
    platform::TouchMapper touch({{"fire", {0.5f, 0.8f, 0.5f, 0.2f}, "A"}}, actions);
    touch.set_window(upright);
    touch.watch(platform::TouchFirst{});
    touch.move({1, platform::FingerMoved::Phase::down, {150, 360}});
    ASSERT_TRUE(touch.holds("fire"));

    DrawList list;
    list.begin(upright, scale_modes::letterbox(upright, {640, 360}, {0.5f, 0.5f}), colors::blue);
    const Art art;
    detail::draw_touch_overlay(list, art, touch);
    const render::Picture picture = render::Renderer::create(nullptr, art).value()->capture(list).value();
    EXPECT_EQ(picture.at(140, 360), (Color{51, 51, 51}));  // white at a fifth
    EXPECT_EQ(picture.at(100, 360), colors::black);
    EXPECT_EQ(picture.at(150, 245), colors::blue);
}

TEST(TouchOverlay, APhoneShowsItsSticksBeforeTheyAreTouched) {
    const Vec2i phone{390, 844};
    const detail::ActionMap actions;
    platform::TouchMapper touch({{"move", {0, 0, 0.5f, 1}, "Move"}}, actions);
    touch.set_window(phone);
    const auto drawn = [&] {
        DrawList list;
        list.begin(phone, scale_modes::letterbox(phone, {640, 360}, {0.5f, 0.5f}), colors::blue);
        const Art art;
        detail::draw_touch_overlay(list, art, touch);
        return list.texts();
    };
    EXPECT_THAT(drawn(), testing::IsEmpty());
    touch.watch(platform::TouchFirst{});
    ASSERT_EQ(drawn().size(), 1);
    EXPECT_TRUE((Rect{0, 700, 195, 144}).contains(drawn().at(0).pos));
    touch.move({1, platform::FingerMoved::Phase::down, {100, 300}});
    EXPECT_EQ(drawn().at(0).pos, (Vec2{100, 300}));
}

}  // namespace
