#include <algorithm>
#include <array>
#include <memory>

#include <hb.h>

#include <rondo/text/shaping/color_glyph.hpp>

// HarfBuzz walks the glyph's graph of paints, and this fills what it names.
namespace rondo::detail {
namespace {

constexpr float color_texels_per_em = 112;
constexpr int rows_per_texel = 4;

using Paint = std::array<float, 4>;  // premultiplied

Paint paint_of(hb_color_t color) {
    const float alpha = static_cast<float>(hb_color_get_alpha(color)) / 255;
    const auto channel = [alpha](unsigned value) { return static_cast<float>(value) / 255 * alpha; };
    return {channel(hb_color_get_red(color)), channel(hb_color_get_green(color)), channel(hb_color_get_blue(color)),
            alpha};
}

class Gradient {
public:
    explicit Gradient(hb_color_line_t* line) : extend_(hb_color_line_get_extend(line)) {
        unsigned count = std::min(hb_color_line_get_color_stops(line, 0, nullptr, nullptr), 256U);
        stops_.resize(count);
        hb_color_line_get_color_stops(line, 0, &count, stops_.data());
        std::ranges::stable_sort(stops_, {}, &hb_color_stop_t::offset);
    }

    [[nodiscard]] Paint at(float t) const {
        if (stops_.empty() || !std::isfinite(t)) return {};
        const float first = stops_.front().offset;
        if (const float span = stops_.back().offset - first; span > 0 && extend_ != HB_PAINT_EXTEND_PAD) {
            const float laps = (t - first) / span;
            const float twice = laps - 2 * std::floor(laps / 2);
            t = first + span * (extend_ == HB_PAINT_EXTEND_REPEAT ? laps - std::floor(laps) : 1 - std::abs(1 - twice));
        }
        const auto next = std::ranges::upper_bound(stops_, t, {}, &hb_color_stop_t::offset);
        if (next == stops_.begin() || next == stops_.end()) return paint_of(next[next == stops_.end() ? -1 : 0].color);
        Paint paint = paint_of(next[-1].color);
        const Paint to = paint_of(next->color);
        for (std::size_t i = 0; i < 4; ++i)
            paint[i] = mix(paint[i], to[i], (t - next[-1].offset) / (next->offset - next[-1].offset));
        return paint;
    }

private:
    hb_paint_extend_t extend_;
    std::vector<hb_color_stop_t> stops_;
};

// One straight channel of the W3C's separable blend modes. The four that work by hue are painted as `over`.
float blended_channel(hb_paint_composite_mode_t mode, float top, float below) {
    const auto screen = [](float a, float b) { return a + b - a * b; };
    const auto hard_light = [&](float a, float b) { return a <= 0.5f ? 2 * a * b : screen(2 * a - 1, b); };
    const float lifted = below <= 0.25f ? ((16 * below - 12) * below + 4) * below : std::sqrt(below);
    // clang-format off
    switch (mode) {
        case HB_PAINT_COMPOSITE_MODE_SCREEN: return screen(top, below);
        case HB_PAINT_COMPOSITE_MODE_OVERLAY: return hard_light(below, top);
        case HB_PAINT_COMPOSITE_MODE_DARKEN: return std::min(top, below);
        case HB_PAINT_COMPOSITE_MODE_LIGHTEN: return std::max(top, below);
        case HB_PAINT_COMPOSITE_MODE_COLOR_DODGE: return std::min(1.0f, below / std::max(1 - top, 1e-6f));
        case HB_PAINT_COMPOSITE_MODE_COLOR_BURN: return 1 - std::min(1.0f, (1 - below) / std::max(top, 1e-6f));
        case HB_PAINT_COMPOSITE_MODE_HARD_LIGHT: return hard_light(top, below);
        case HB_PAINT_COMPOSITE_MODE_SOFT_LIGHT: return below + (2 * top - 1) * (top <= 0.5f ? below * (1 - below) : lifted - below);
        case HB_PAINT_COMPOSITE_MODE_DIFFERENCE: return std::abs(top - below);
        case HB_PAINT_COMPOSITE_MODE_EXCLUSION: return top + below - 2 * top * below;
        case HB_PAINT_COMPOSITE_MODE_MULTIPLY: return top * below;
        default: return top;
    }
    // clang-format on
}

void composite(hb_paint_composite_mode_t mode, const Paint& top, Paint& below) {
    const float a = top[3];
    const float b = below[3];
    // Porter and Duff's shares of the two, in the order of the modes.
    const Vec2 shares[] = {{0, 0},     {1, 0},     {0, 1},     {1, 1 - a}, {1 - b, 1},     {b, 0}, {0, a},
                           {1 - b, 0}, {0, 1 - a}, {b, 1 - a}, {1 - b, a}, {1 - b, 1 - a}, {1, 1}};
    const bool blends = static_cast<std::size_t>(mode) >= std::size(shares);
    const Vec2 share = shares[blends ? HB_PAINT_COMPOSITE_MODE_XOR : mode];
    for (std::size_t i = 0; i < 4; ++i) {
        const float both = !blends || a * b <= 0 ? 0 : i == 3 ? 1 : blended_channel(mode, top[i] / a, below[i] / b);
        below[i] = std::min(1.0f, top[i] * share.x + below[i] * share.y + both * a * b);
    }
}

// How much of each texel of a box shows.
struct ClipMask {
    Vec2i low;
    Vec2i high;
    std::vector<float> cover;

    [[nodiscard]] std::size_t place(int x, int y) const {
        return static_cast<std::size_t>(y - low.y) * (high.x - low.x) + (x - low.x);
    }
};

struct ColorCanvas {
    Vec2i size;
    std::vector<Affine> transforms;
    std::vector<ClipMask> clips;
    std::vector<std::vector<Paint>> groups;

    void push_group() { groups.emplace_back(static_cast<std::size_t>(size.x) * size.y); }

    void push_clip(std::span<const OutlineSegment> outline) {
        const ClipMask& outer = clips.back();
        const Rect box = whole_bounds(outline).cropped(Rect::between(outer.low, outer.high));
        const auto whole = [](Vec2 v) { return Vec2i{static_cast<int>(v.x), static_cast<int>(v.y)}; };
        ClipMask mask{};
        if (!box.empty())
            mask = {whole(box.min()), whole(box.max()), std::vector<float>(static_cast<std::size_t>(box.w * box.h))};

        std::vector<std::pair<float, int>> crossings;
        for (int row = mask.low.y * rows_per_texel; row < mask.high.y * rows_per_texel; ++row) {
            const float y = (static_cast<float>(row) + 0.5f) / rows_per_texel;
            crossings.clear();
            for (const auto& [from, to] : outline) {
                if ((from.y <= y) == (to.y <= y)) continue;
                const float x = mix(from.x, to.x, (y - from.y) / (to.y - from.y));
                crossings.emplace_back(x > box.x ? std::min(x, box.max().x) : box.x, to.y > from.y ? 1 : -1);
            }
            std::ranges::sort(crossings);
            int winding = 0;
            for (std::size_t i = 0; i + 1 < crossings.size(); ++i) {
                winding += crossings[i].second;
                const float left = crossings[i].first;
                const float right = crossings[i + 1].first;
                for (auto x = static_cast<int>(left); winding != 0 && static_cast<float>(x) < right; ++x) {
                    const float part =
                        std::min(right, static_cast<float>(x + 1)) - std::max(left, static_cast<float>(x));
                    mask.cover[mask.place(x, row / rows_per_texel)] +=
                        part / rows_per_texel * outer.cover[outer.place(x, row / rows_per_texel)];
                }
            }
        }
        clips.push_back(std::move(mask));
    }

    // `paint_at` takes a point in the font's units.
    void fill(auto paint_at) {
        const ClipMask& mask = clips.back();
        const Affine to_units = transforms.back().inverse();
        for (int y = mask.low.y; y < mask.high.y; ++y) {
            for (int x = mask.low.x; x < mask.high.x; ++x) {
                const float cover = mask.cover[mask.place(x, y)];
                if (cover <= 0) continue;
                const Paint top = paint_at(to_units(Vec2(Vec2i{x, y}) + Vec2{0.5f, 0.5f}));
                Paint& below = groups.back()[static_cast<std::size_t>(y) * size.x + x];
                for (std::size_t i = 0; i < 4; ++i) below[i] = top[i] * cover + below[i] * (1 - top[3] * cover);
            }
        }
    }
};

ColorCanvas& canvas_at(void* data) { return *static_cast<ColorCanvas*>(data); }

// Each stack keeps its first member, whatever a font asks.
void pop_but_first(auto& stack) {
    if (stack.size() > 1) stack.pop_back();
}

void set_stack_calls(hb_paint_funcs_t* calls) {
    hb_paint_funcs_set_push_transform_func(
        calls,
        [](hb_paint_funcs_t*, void* data, float xx, float yx, float xy, float yy, float dx, float dy, void*) {
            std::vector<Affine>& stack = canvas_at(data).transforms;
            stack.push_back(stack.back() * Affine{{xx, yx}, {xy, yy}, {dx, dy}});
        },
        nullptr, nullptr);
    hb_paint_funcs_set_pop_transform_func(
        calls, [](hb_paint_funcs_t*, void* data, void*) { pop_but_first(canvas_at(data).transforms); }, nullptr,
        nullptr);
    hb_paint_funcs_set_push_clip_glyph_func(
        calls,
        [](hb_paint_funcs_t*, void* data, hb_codepoint_t glyph, hb_font_t* font, void*) {
            canvas_at(data).push_clip(glyph_outline(font, glyph, canvas_at(data).transforms.back()));
        },
        nullptr, nullptr);
    hb_paint_funcs_set_push_clip_rectangle_func(
        calls,
        [](hb_paint_funcs_t*, void* data, float left, float low, float right, float high, void*) {
            const Affine place = canvas_at(data).transforms.back();
            const Vec2 at[] = {place({left, low}), place({right, low}), place({right, high}), place({left, high})};
            const OutlineSegment sides[] = {{at[0], at[1]}, {at[1], at[2]}, {at[2], at[3]}, {at[3], at[0]}};
            canvas_at(data).push_clip(sides);
        },
        nullptr, nullptr);
    hb_paint_funcs_set_pop_clip_func(
        calls, [](hb_paint_funcs_t*, void* data, void*) { pop_but_first(canvas_at(data).clips); }, nullptr, nullptr);
    hb_paint_funcs_set_push_group_func(
        calls, [](hb_paint_funcs_t*, void* data, void*) { canvas_at(data).push_group(); }, nullptr, nullptr);
    hb_paint_funcs_set_pop_group_func(
        calls,
        [](hb_paint_funcs_t*, void* data, hb_paint_composite_mode_t mode, void*) {
            auto& groups = canvas_at(data).groups;
            for (std::size_t i = 0; groups.size() > 1 && i < groups.back().size(); ++i)
                composite(mode, groups.back()[i], groups.end()[-2][i]);
            pop_but_first(groups);
        },
        nullptr, nullptr);
}

void fill_solid(hb_paint_funcs_t*, void* data, hb_bool_t, hb_color_t color, void*) {
    canvas_at(data).fill([paint = paint_of(color)](Vec2) { return paint; });
}

// The third point says which way its bands lie.
void fill_linear(hb_paint_funcs_t*, void* data, hb_color_line_t* line, float x0, float y0, float x1, float y1, float x2,
                 float y2, void*) {
    const Gradient gradient(line);
    const Vec2 start{x0, y0};
    const Vec2 along = Vec2{x1, y1} - start;
    const Vec2 across = Vec2{x2, y2} == start ? along : (Vec2{x2, y2} - start).perpendicular();
    canvas_at(data).fill([&](Vec2 p) { return gradient.at(dot(p - start, across) / dot(along, across)); });
}

// The last of the circles, on the way from one to the other and beyond, that passes through the point.
void fill_radial(hb_paint_funcs_t*, void* data, hb_color_line_t* line, float x0, float y0, float r0, float x1, float y1,
                 float r1, void*) {
    const Gradient gradient(line);
    const Vec2 moved{x1 - x0, y1 - y0};
    const float grown = r1 - r0;
    const float a = moved.length_squared() - grown * grown;
    canvas_at(data).fill([&](Vec2 p) {
        const float b = dot(p - Vec2{x0, y0}, moved) + r0 * grown;
        const float c = (p - Vec2{x0, y0}).length_squared() - r0 * r0;
        const float root = std::sqrt(b * b - a * c);
        const float one = std::abs(a) < 1e-3f ? c / (2 * b) : (b + root) / a;
        const float other = std::abs(a) < 1e-3f ? one : (b - root) / a;
        for (const float t : {std::max(one, other), std::min(one, other)}) {
            if (r0 + t * grown >= 0) return gradient.at(t);
        }
        return Paint{};
    });
}

void fill_sweep(hb_paint_funcs_t*, void* data, hb_color_line_t* line, float x, float y, float start, float end, void*) {
    const Gradient gradient(line);
    canvas_at(data).fill([&](Vec2 p) {
        const float angle = math::atan2(p.y - y, p.x - x);
        return gradient.at(((angle < 0 ? angle + tau : angle) - start) / (end == start ? 1e-6f : end - start));
    });
}

}  // namespace

GlyphImage paint_color_glyph(hb_font_t* font, std::uint32_t glyph, Rect bounds, float units_per_em) {
    const OutlineSegment diagonal{bounds.min() * color_texels_per_em, bounds.max() * color_texels_per_em};
    const Rect box = whole_bounds({&diagonal, 1}).grown(1);
    if (bounds.empty() || !(std::max(box.w, box.h) <= GlyphImage::max_side)) return {};
    GlyphImage image{{static_cast<int>(box.w), static_cast<int>(box.h)}, -box.min(), color_texels_per_em};

    const float scale = color_texels_per_em / units_per_em;
    const Vec2i inner{image.size.x - 1, image.size.y - 1};
    ColorCanvas canvas{image.size, {{{scale, 0}, {0, -scale}, image.pen}}, {}, {}};
    canvas.clips.push_back({{1, 1}, inner, std::vector(static_cast<std::size_t>(inner.x) * inner.y, 1.0f)});
    canvas.push_group();

    const std::unique_ptr<hb_paint_funcs_t, decltype(&hb_paint_funcs_destroy)> calls(hb_paint_funcs_create(),
                                                                                     hb_paint_funcs_destroy);
    set_stack_calls(calls.get());
    hb_paint_funcs_set_color_func(calls.get(), fill_solid, nullptr, nullptr);
    hb_paint_funcs_set_linear_gradient_func(calls.get(), fill_linear, nullptr, nullptr);
    hb_paint_funcs_set_radial_gradient_func(calls.get(), fill_radial, nullptr, nullptr);
    hb_paint_funcs_set_sweep_gradient_func(calls.get(), fill_sweep, nullptr, nullptr);
    hb_font_paint_glyph_or_fail(font, glyph, calls.get(), &canvas, 0, ~hb_color_t{0});

    for (const auto& [r, g, b, a] : canvas.groups[0])
        image.texels.push_back({to_channel(r * 255), to_channel(g * 255), to_channel(b * 255), to_channel(a * 255)});
    return image;
}

}  // namespace rondo::detail
