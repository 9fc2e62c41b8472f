#include <rondo/app/touch_overlay.hpp>

namespace rondo::detail {

void draw_touch_overlay(DrawList& list, const Art& art, const platform::TouchMapper& touch) {
    if (touch.radius() == 0) return;
    const ViewFit& fit = list.fit();
    const float radius = touch.radius() / fit.scale.y;
    const Color faint = colors::white.faded(0.2f);
    const Color plain = colors::white.faded(0.55f);
    Painter painter(list, art);

    for (const TouchControl& control : touch.controls()) {
        if (control.label.empty()) continue;
        // A button over the bars of a letterbox is shown at the view's edge.
        const Vec2 middle = fit.view.grown(-radius / 2).clamp(fit.to_view(control.area.center() * list.pixels()));
        painter.circle(middle, radius * 0.45f, {touch.holds(control.action) ? plain : faint});
        painter.text(middle, control.label, {radius * 0.4f, plain, TextAlign::center, TextAnchor::middle});
    }
    for (const auto& finger : touch.fingers()) {
        if (!finger.on_stick) continue;
        painter.circle(fit.to_view(finger.origin), radius, {faint, radius / 16});
        painter.circle(fit.to_view(finger.pixel), radius * 0.4f, {plain});
    }
}

}  // namespace rondo::detail
