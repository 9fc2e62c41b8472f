#include <algorithm>

#include <rondo/app/touch_overlay.hpp>
#include <rondo/scene/paint_in_pixels.hpp>

namespace rondo::detail {

void draw_touch_overlay(DrawList& list, const Art& art, const platform::TouchMapper& touch) {
    if (touch.radius() == 0) return;
    const float radius = touch.radius();
    const Color faint = colors::white.faded(0.2f);
    const Color plain = colors::white.faded(0.55f);
    // Over any bars too, since that is where the fingers must land.
    paint_in_pixels(list, art, [&](Painter& painter) {
        for (const TouchControl& control : touch.controls()) {
            if (control.label.empty()) continue;
            const Vec2 middle = list.fit().view.grown(-0.6f * radius).clamp(control.area.center() * list.pixels());
            // A dark disc with a light rim can be seen on any scenery.
            painter.circle(middle, radius * 0.55f, {touch.holds(control.action) ? faint : colors::black.faded(0.4f)});
            painter.circle(middle, radius * 0.55f, {plain, radius / 32});
            const float ems = std::max(art.measure(control.label, {.size = 1}).x, 1.8f);
            painter.text(middle, control.label,
                         {radius * 0.8f / ems, colors::white.faded(0.85f), TextAlign::center, TextAnchor::middle});
        }
        for (const auto& finger : touch.fingers()) {
            if (!finger.on_stick) continue;
            painter.circle(finger.origin, radius, {faint, radius / 16});
            painter.circle(finger.pixel, radius * 0.4f, {plain});
        }
    });
}

}  // namespace rondo::detail
