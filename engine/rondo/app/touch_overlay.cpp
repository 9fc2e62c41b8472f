#include <algorithm>

#include <rondo/app/touch_overlay.hpp>
#include <rondo/draw/paint_in_pixels.hpp>

namespace rondo::detail {
namespace {

using platform::TouchMapper;

constexpr float knob_share = 0.5f;  // of a stick's radius

// A dark disc with a light rim can be seen on any scenery.
void draw_touch_button(Painter& painter, const Art& art, Vec2 center, float radius, std::string_view label, bool held) {
    painter.circle(center, radius, {held ? colors::white.faded(0.2f) : colors::black.faded(0.4f)});
    painter.circle(center, radius, {colors::white.faded(0.55f), radius / 18});
    if (label.empty()) return;
    const float ems = std::max(art.measure(label, {.size = 1}).x, 1.8f);
    painter.text(center, label,
                 {radius * 1.45f / ems, colors::white.faded(0.85f), TextAlign::center, TextAnchor::middle});
}

}  // namespace

void draw_touch_overlay(DrawList& list, const Art& art, const TouchMapper& touch) {
    if (!touch.in_use()) return;
    // Over any bars too, since that is where the fingers must land.
    paint_in_pixels(list, art, [&](Painter& painter) {
        for (const auto& [control, is_stick, center, radius] : touch.discs()) {
            const auto finger = std::ranges::find(touch.fingers(), control->area, &TouchMapper::Finger::area);
            const bool held = finger != touch.fingers().end();
            if (!is_stick) {
                draw_touch_button(painter, art, center, radius, control->label, held);
                continue;
            }
            painter.circle(held ? finger->origin : center, radius, {colors::white.faded(0.25f), radius / 16});
            draw_touch_button(painter, art, held ? finger->pixel : center, knob_share * radius, control->label, held);
        }
    });
}

}  // namespace rondo::detail
