#include <algorithm>

#include <rondo/frame/draw/view.hpp>

namespace rondo::scale_modes {
namespace {

Vec2 both(float scale) { return {scale, scale}; }
float smaller(Vec2 v) { return std::min(v.x, v.y); }
float larger(Vec2 v) { return std::max(v.x, v.y); }

// How many design units a length of window shows. An axis that the design fills gives its length back exactly, which
// dividing by the rounded scale would not.
float shown(float window, float design, float scale) { return scale == window / design ? design : window / scale; }

}  // namespace

ViewFit open_at(Vec2 scale, Vec2 window, Vec2 design, Vec2 anchor) {
    const Vec2 size{shown(window.x, design.x, scale.x), shown(window.y, design.y, scale.y)};
    const Vec2 corner = Vec2{} + (design - size) * anchor;  // adding zero turns -0 into 0
    return {.view = {corner.x, corner.y, size.x, size.y}, .scale = scale, .origin = Vec2{} - corner * scale};
}

ViewFit barred_at(Vec2 scale, Vec2 window, Vec2 design, Vec2 anchor) {
    ViewFit fit = open_at(scale, window, design, anchor);
    const Rect open = fit.view;
    fit.view = {std::max(open.x, 0.0f), std::max(open.y, 0.0f), std::min(open.w, design.x), std::min(open.h, design.y)};
    return fit;
}

ViewFit letterbox(Vec2 window, Vec2 design, Vec2 anchor) {
    return barred_at(both(smaller(window / design)), window, design, anchor);
}

ViewFit expand(Vec2 window, Vec2 design, Vec2 anchor) {
    return open_at(both(smaller(window / design)), window, design, anchor);
}

ViewFit integer(Vec2 window, Vec2 design, Vec2 anchor) {
    const float scale = std::floor(smaller(window / design));
    if (scale < 1) return letterbox(window, design, anchor);
    ViewFit fit = barred_at(both(scale), window, design, anchor);
    // An odd spare pixel would put every edge on a half. The nudge keeps rounding error from costing a whole one.
    fit.origin = {std::floor(fit.origin.x + 0.01f), std::floor(fit.origin.y + 0.01f)};
    return fit;
}

ViewFit fit_view(Vec2 window, Vec2 design, Vec2 anchor) {
    return open_at(both(larger(window / design)), window, design, anchor);
}

ViewFit fit_width(Vec2 window, Vec2 design, Vec2 anchor) {
    return open_at(both(window.x / design.x), window, design, anchor);
}

ViewFit fit_height(Vec2 window, Vec2 design, Vec2 anchor) {
    return open_at(both(window.y / design.y), window, design, anchor);
}

ViewFit no_scale(Vec2 window, Vec2 design, Vec2 anchor) { return barred_at(both(1), window, design, anchor); }

ViewFit stretch(Vec2 window, Vec2 design, Vec2 anchor) { return barred_at(window / design, window, design, anchor); }

}  // namespace rondo::scale_modes
