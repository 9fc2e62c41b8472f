#include <algorithm>
#include <limits>

#include <rondo/assets/art_contents.hpp>
#include <rondo/scene/painter.hpp>

namespace rondo {
namespace {

using detail::Affine;
using detail::Cut;
using detail::Quad;
using detail::QuadKind;

constexpr float own_y = std::numeric_limits<float>::quiet_NaN();
constexpr std::uint64_t hud_bit = std::uint64_t{Quad::hud} << Quad::order_shift;

Vec2 rounded(Vec2 v) { return {std::floor(v.x + 0.5f), std::floor(v.y + 0.5f)}; }

}  // namespace

Painter::Painter(DrawList& list, const Art& art, Vec2 offset)
    : drawing_(list.drawing()), art_(art.contents()), finder_(art_.sprites->finder()) {
    const ViewFit& fit = drawing_.fit;
    drawing_.sprites = art_.sprites;
    pen_.view = fit.view;
    pen_.view_to_pixels = {{fit.scale.x, 0}, {0, fit.scale.y}, fit.to_pixels(offset)};
    pen_.bounds = drawing_.view_pixels().cropped(pen_.view_to_pixels.around(fit.view));
    pen_.group = drawing_.add_group();
    layer(0);
    no_camera();
}

std::uint32_t Painter::find_sprite(std::uint64_t hash, std::string_view name) {
    HashedName whole(hash);
    whole.text = name;
    const std::uint32_t row = art_.sprite_row(whole);
    if (row == detail::SpriteTable::placeholder) drawing_.missing.emplace_back(drawing_.note(name)).hash = hash;
    return row;
}

std::uint64_t Painter::cut_sprite(std::uint32_t row, Vec2 origin, std::optional<Rect> source) {
    Cut cut = art_.sprites->cuts[row];
    cut.origin = origin;
    if (source) cut = cut.part(*source);
    return Quad::bits_of(QuadKind::cut, drawing_.add_row(cut));
}

Vec2 Painter::size_of(std::uint32_t row) const { return art_.sprites->cuts[row].texels.size(); }

void Painter::nine_slice(HashedName name, Rect area, const NineSliceOptions& options) {
    if (area.empty()) return;
    const std::uint32_t row = find_sprite(name.hash, name.text);
    const Rect whole = options.source.value_or(Rect::between({}, size_of(row)));
    const Vec2 size = whole.size();
    const auto& [left, top, right, bottom] = options.border;
    // Borders shrink together where the area is too small for them.
    const float scale = std::min({options.scale, area.w / (left + right), area.h / (top + bottom)});
    const Vec2 from[] = {{}, {left, top}, size - Vec2{right, bottom}, size};
    const Vec2 to[] = {area.min(), area.min() + from[1] * scale, area.max() - Vec2{right, bottom} * scale, area.max()};
    const std::uint64_t bits = bits_for(options.layer, BlendMode::alpha, options.sampling);
    for (int y = 0; y < 3; ++y) {
        for (int x = 0; x < 3; ++x) {
            const Rect source = Rect::between({from[x].x, from[y].y}, {from[x + 1].x, from[y + 1].y});
            const Rect piece = Rect::between({to[x].x, to[y].y}, {to[x + 1].x, to[y + 1].y});
            if (source.empty() || piece.empty()) continue;
            drawing_.add(piece.min(), piece.size() / source.size(), 0, options.tint,
                         bits | cut_sprite(row, {}, source.moved(whole.min())));
        }
    }
}

void Painter::background(Color color) {
    if (pen_.group == 0 && color.a == 255 && pen_.material.program == detail::Program::plain &&
        pen_.bounds == drawing_.view_pixels()) {
        drawing_.background = color;  // a clear is cheaper than a quad
        return;
    }
    const Scope whole = scope();
    set_scissor(pen_.bounds);
    set_space({});
    const Cut white{.texels = {0, 0, 1, 1}, .origin = {}, .page = Cut::plain, .sprite = -1};
    const Rect area = pen_.bounds.area();
    drawing_.add(area.min(), area.size(), 0, color,
                 (pen_.bits & Quad::space_mask) | Quad::bits_of(QuadKind::cut, drawing_.add_row(white)));
}

void Painter::camera(const Camera& camera) {
    const Rect area = camera.area(pen_.view);
    Affine to_pixels = pen_.view_to_pixels * Affine::of(area.center(), -camera.angle, {camera.zoom, camera.zoom}) *
                       Affine{.origin = -camera.center};
    // Moved by whole pixels only, every sprite is cut into pixels in the same way in every frame.
    if (camera.snap) to_pixels.origin = rounded(to_pixels.origin);
    pen_.bits &= ~(hud_bit | Quad::y_sort);
    set_space({to_pixels, camera.snap ? 1.0f : 0.0f, own_y});
    pen_.viewport = pen_.bounds.cropped(pen_.view_to_pixels.around(area));
    set_scissor(pen_.viewport);
}

void Painter::no_camera() {
    pen_.bits &= ~(hud_bit | Quad::y_sort);
    set_space({pen_.view_to_pixels, 0, own_y});
    pen_.viewport = pen_.bounds;
    set_scissor(pen_.viewport);
}

void Painter::hud() {
    no_camera();
    pen_.bits |= hud_bit;
}

Painter::Scope Painter::transform(Vec2 pos, const TransformOptions& options) {
    const Pen before = pen_;
    detail::SpaceRow space = pen_.space;
    space.to_pixels = space.to_pixels * Affine::of(space.snap != 0 ? rounded(pos) : pos, options.angle, options.scale);
    if (options.y_sort && std::isnan(space.sort_y)) {
        space.sort_y = pos.y;
        pen_.bits |= Quad::y_sort;
    }
    set_space(space);
    return {*this, before};
}

Painter::Scope Painter::clip(Rect area) {
    const Pen before = pen_;
    set_scissor(area.empty() ? detail::PixelRect{} : pen_.material.scissor.cropped(pen_.space.to_pixels.around(area)));
    return {*this, before};
}

void Painter::multiply(bool on) {
    pen_.material.multiply = on;
    drawing_.use(pen_.group, pen_.material);
}

void Painter::set_space(const detail::SpaceRow& space) {
    pen_.space = space;
    pen_.bits = (pen_.bits & ~Quad::space_mask) | (std::uint64_t{drawing_.add_row(space)} << Quad::space_shift);
}

void Painter::set_scissor(detail::PixelRect scissor) {
    pen_.material.scissor = scissor;
    drawing_.use(pen_.group, pen_.material);
}

void Painter::restore(const Pen& pen) {
    pen_ = pen;
    drawing_.use(pen_.group, pen_.material);
}

}  // namespace rondo
