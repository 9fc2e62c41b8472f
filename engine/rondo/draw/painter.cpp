#include <algorithm>
#include <limits>

#include <rondo/assets/art/art_contents.hpp>
#include <rondo/draw/painter.hpp>

namespace rondo {
namespace {

using detail::Affine;
using detail::Cut;
using detail::Quad;
using detail::QuadKind;

constexpr float own_y = std::numeric_limits<float>::quiet_NaN();
constexpr std::uint64_t hud_bit = std::uint64_t{Quad::hud} << Quad::order_shift;

Vec2 rounded(Vec2 v) { return {std::floor(v.x + 0.5f), std::floor(v.y + 0.5f)}; }
// Games often ask for exact halves, at which the last bit of a float would decide.
Vec2 nearest_pixel(Vec2 v) { return rounded(v + Vec2{1, 1} / 64); }

// How far from the followed point its grid goes: enough for what a hero carries, and for a camera that looks ahead.
constexpr float followed_reach = 128;

}  // namespace

Painter::Painter(DrawList& list, const Art& art, Vec2 offset)
    : drawing_(detail::drawing_of(list)), art_(detail::contents_of(art)), finder_(art_.sprites->finder()) {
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
    const std::uint64_t bits = placed(bits_for(options.layer, BlendMode::alpha, options.sampling), area.min());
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
    const Affine from_center =
        pen_.view_to_pixels * Affine::of(area.center(), -camera.angle, {camera.zoom, camera.zoom});
    Affine to_pixels = from_center * Affine{.origin = -camera.center};
    // Moved by whole pixels only, every sprite is cut into pixels in the same way in every frame.
    if (camera.snap) to_pixels.origin = nearest_pixel(to_pixels.origin);
    pen_.bits &= ~(hud_bit | Quad::y_sort);
    set_space({to_pixels, camera.snap ? detail::SpaceRow::to_grid : 0, own_y});
    if (camera.snap) follow(camera, from_center);
    pen_.viewport = pen_.bounds.cropped(pen_.view_to_pixels.around(area));
    set_scissor(pen_.viewport);
}

// On the world's grid, a thing that the camera glides after would fall behind and jump ahead by up to a unit. So its
// place on the screen is rounded, and not its place in the world.
void Painter::follow(const Camera& camera, const Affine& from_center) {
    const Affine& world = pen_.space.to_pixels;
    const Affine turn{world.x, world.y};
    const Vec2 pos = camera.followed.value_or(camera.center);
    const Vec2 pixel = camera.followed_rests ? world(rounded(pos)) + nearest_pixel(turn(pos - rounded(pos)))
                                             : nearest_pixel(from_center(pos - camera.center));
    const detail::SpaceRow space{{world.x, world.y, pixel - turn(pos)}, detail::SpaceRow::to_position, own_y};
    // A camera that names no such point may be following nothing, until something is drawn at its center.
    pen_.followed = {pos, camera.followed ? followed_reach : 0, drawing_.add_row(space)};
    pen_.follows = true;
}

// Whether a position is the followed point, or a whole number of units from it and so moves with it.
bool Painter::is_followed(float x, float y) {
    Followed& followed = pen_.followed;
    const Vec2 pos{x, y};
    const Vec2 away = pos - followed.pos;
    const auto longest = [](Vec2 v) { return std::max(std::abs(v.x), std::abs(v.y)); };
    const float error = (longest(followed.pos) + followed_reach) * 0x1p-21f;  // of a few sums of floats
    if (!(longest(away) <= followed.reach + error && longest(away - rounded(away)) <= error)) return false;
    // Where the two grids meet, scenery stays with the world.
    if (longest(away) > error) return pos != rounded(pos);
    followed.reach = followed_reach;
    return true;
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
    const bool followed = pen_.follows && is_followed(pos.x, pos.y);
    const Pen before = pen_;
    detail::SpaceRow space = pen_.space;
    if (followed) space.to_pixels = drawing_.space(pen_.followed.space).to_pixels;
    const Vec2 origin = space.snap != 0 && !followed ? rounded(pos) : pos;
    space.to_pixels = space.to_pixels * Affine::of(origin, options.angle, options.scale);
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
    pen_.follows = false;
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
