#include <algorithm>
#include <memory>
#include <utility>

#include <hb.h>

#include <rondo/text/shaping/glyph_outline.hpp>

namespace rondo::detail {
namespace {

// Turns HarfBuzz's drawing calls into segments.
struct OutlineTracer {
    Affine place;
    std::vector<OutlineSegment> segments{};

    void line(Vec2 from, Vec2 to) {
        if (segments.size() <= GlyphImage::max_segments) segments.push_back({from, to});
    }
    void curve(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
        // Enough pieces to stay near it, and to turn so little that no joint looks like a corner.
        const float bend = std::max((a - b * 2 + c).length(), (b - c * 2 + d).length());
        const float straightness = dot(((b == a ? c : b) - a).normalized(), (d - (c == d ? b : c)).normalized());
        const float least = straightness > 0.98f ? 1 : straightness > 0.8f ? 3 : 6;
        const auto pieces = static_cast<int>(clamped(std::ceil(std::sqrt(bend * 37.5f)), least, 32));
        Vec2 pen = a;
        for (int i = 1; i < pieces; ++i) {
            const float t = static_cast<float>(i) / static_cast<float>(pieces);
            const Vec2 middle = mix(b, c, t);
            const Vec2 next = mix(mix(mix(a, b, t), middle, t), mix(middle, mix(c, d, t), t), t);
            line(std::exchange(pen, next), next);
        }
        line(pen, d);
    }
    static void on_line(hb_draw_funcs_t*, void* data, hb_draw_state_t* state, float x, float y, void*) {
        OutlineTracer& self = *static_cast<OutlineTracer*>(data);
        self.line(self.place({state->current_x, state->current_y}), self.place({x, y}));
    }
    // HarfBuzz raises quadratic curves to cubic ones when it is given no function for them.
    static void on_cubic(hb_draw_funcs_t*, void* data, hb_draw_state_t* state, float bx, float by, float cx, float cy,
                         float x, float y, void*) {
        OutlineTracer& self = *static_cast<OutlineTracer*>(data);
        self.curve(self.place({state->current_x, state->current_y}), self.place({bx, by}), self.place({cx, cy}),
                   self.place({x, y}));
    }
};

}  // namespace

std::vector<OutlineSegment> glyph_outline(hb_font_t* font, std::uint32_t glyph, const Affine& place) {
    const std::unique_ptr<hb_draw_funcs_t, decltype(&hb_draw_funcs_destroy)> calls(hb_draw_funcs_create(),
                                                                                   hb_draw_funcs_destroy);
    hb_draw_funcs_set_line_to_func(calls.get(), OutlineTracer::on_line, nullptr, nullptr);
    hb_draw_funcs_set_cubic_to_func(calls.get(), OutlineTracer::on_cubic, nullptr, nullptr);
    OutlineTracer tracer{place};
    hb_font_draw_glyph_or_fail(font, glyph, calls.get(), &tracer);
    return std::move(tracer.segments);
}

Rect whole_bounds(std::span<const OutlineSegment> outline) {
    if (outline.empty()) return {};
    Vec2 low = outline[0].from;
    Vec2 high = low;
    for (const auto& [from, to] : outline) {
        low = {std::min({low.x, from.x, to.x}), std::min({low.y, from.y, to.y})};
        high = {std::max({high.x, from.x, to.x}), std::max({high.y, from.y, to.y})};
    }
    return Rect::between({std::floor(low.x), std::floor(low.y)}, {std::ceil(high.x), std::ceil(high.y)});
}

}  // namespace rondo::detail
