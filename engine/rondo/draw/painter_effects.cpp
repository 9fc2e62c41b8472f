#include <algorithm>

#include <rondo/assets/art/art_contents.hpp>
#include <rondo/draw/painter.hpp>
#include <rondo/pak/art_format.hpp>

namespace rondo {
namespace {

using detail::Effect;
using detail::Quad;

constexpr std::size_t max_targets = 256;

// shaders/fragment.glsl turns to them once a pixel spans more than two texels.
bool needs_mipmaps(const detail::Affine& texels_to_pixels) {
    const detail::Affine back = texels_to_pixels.inverse();
    return std::max(Vec2{back.x.x, back.y.x}.length(), Vec2{back.x.y, back.y.y}.length()) > 1.9f;
}

}  // namespace

Painter::Scope Painter::shader(HashedName name, const ShaderValues& values) {
    const Pen before = pen_;
    pen_.material.program = art_.program(name);
    pen_.material.values = values;
    drawing_.use(pen_.group, pen_.material);
    return {*this, before};
}

std::uint32_t Painter::begin_target(Vec2i pixels) {
    RONDO_ASSERT(std::min(pixels.x, pixels.y) > 0 && std::max(pixels.x, pixels.y) <= detail::max_page_side,
                 "render() was asked for {}x{} pixels; keep each side from 1 to {}", pixels.x, pixels.y,
                 detail::max_page_side);
    pen_ = {.bits = pen_.bits & Quad::nearest,
            .view = Rect::between({}, pixels),
            .bounds = {0, 0, pixels.x, pixels.y},
            .group = drawing_.add_group()};
    drawing_.groups.back().offscreen = true;
    layer(0);
    no_camera();
    return pen_.group;
}

RenderTarget Painter::end_target(const detail::Offscreen& offscreen) {
    RONDO_ASSERT(drawing_.offscreens.size() - drawing_.fade_atlases.size() < max_targets,
                 "a frame can call render() {} times; draw several things in one, and cut it up with `source`",
                 max_targets);
    drawing_.offscreens.push_back(offscreen);
    return {static_cast<int>(drawing_.offscreens.size() - 1), offscreen.size};
}

void Painter::sprite(const RenderTarget& target, Vec2 pos, const SpriteOptions& options) {
    RONDO_ASSERT(
        target.index_ < std::ssize(drawing_.offscreens) && drawing_.offscreens[target.index_].size == target.size_,
        "this RenderTarget is from an earlier frame; call render() again in each");
    const detail::Cut whole{.texels = Rect::between({}, target.size_), .origin = options.origin, .sprite = -1};
    const Rect source = options.source.value_or(whole.texels);
    const Vec2 scale = flipped_scale(options) * (options.size ? *options.size / source.size() : Vec2{1, 1});
    const std::uint64_t bits = placed(bits_for(options.layer, options.blend, options.sampling), pos);
    if ((bits & Quad::nearest) == 0 &&
        needs_mipmaps(pen_.space.to_pixels * detail::Affine::of({}, options.angle, scale))) {
        drawing_.offscreens[target.index_].minified = true;
    }
    const Scope atlas = scope();
    pen_.material.picture = target.index_;
    drawing_.use(pen_.group, pen_.material);
    add(pos, scale, options.angle, options.tint,
        bits | (options.y_sort ? Quad::y_sort : 0) |
            Quad::bits_of(detail::QuadKind::cut, drawing_.add_row(whole.part(source))),
        options.blend);
}

// An effect is a quad that is sorted like any other, and that the batcher acts on and does not draw.
void Painter::add_effect(const detail::Material& material, std::optional<int> layer) {
    const std::uint64_t bits =
        layer ? with_layer(*layer) : with_layer(max_layer) + (std::uint64_t{1} << Quad::order_shift);
    drawing_.use(pen_.group, material);
    drawing_.add({}, {}, 0, Color{}, (bits & ~Quad::y_sort) | Quad::bits_of(detail::QuadKind::triangle, 0));
    drawing_.use(pen_.group, pen_.material);
}

void Painter::post(HashedName shader, const ShaderValues& values, std::optional<int> layer) {
    add_effect(
        {.scissor = pen_.material.scissor, .effect = Effect::shader, .program = art_.program(shader), .values = values},
        layer);
}

void Painter::bloom(const BloomOptions& options) {
    if (!(options.intensity > 0 && options.threshold < 1 && options.radius > 0)) return;
    const float pixels = options.radius * pen_.view_to_pixels.magnification();
    add_effect({.scissor = pen_.material.scissor,
                .effect = Effect::bloom,
                .values = {std::max(options.threshold, 0.0f), options.intensity, pixels}},
               options.layer);
}

void Painter::lighting(Color ambient, std::optional<int> layer) {
    const auto [red, green, blue, alpha] = detail::premultiplied(ambient);
    add_effect({.scissor = pen_.viewport, .effect = Effect::lights, .values = {red, green, blue}}, layer);
}

void Painter::light(Vec2 pos, float radius, const LightOptions& options) {
    if (!(radius > 0)) return;
    drawing_.lights.push_back({{pen_.group, pen_.viewport},
                               pen_.space.to_pixels * detail::Affine{{radius, 0}, {0, radius}, pos},
                               options.color,
                               std::max(1e-3f, options.softness / radius),
                               options.shadows});
}

void Painter::shadow(std::span<const Vec2> points) {
    if (points.size() < 2) return;
    const std::size_t first = drawing_.shadow_edges.size();
    const Vec2 start = pen_.space.to_pixels(points.back());
    Vec2 from = start;
    float area = 0;
    for (const Vec2 point : points) {
        const Vec2 to = pen_.space.to_pixels(point);
        drawing_.shadow_edges.push_back({{pen_.group, pen_.viewport}, from, to});
        area += cross(from - start, to - start);
        from = to;
    }
    if (area >= 0) return;
    for (detail::ShadowEdge& edge : std::span(drawing_.shadow_edges).subspan(first)) std::swap(edge.from, edge.to);
}

void Painter::shadow(Rect area) { shadow(std::array{area.min(), area.at({1, 0}), area.max(), area.at({0, 1})}); }

}  // namespace rondo
