#include <algorithm>

#include <rondo/render/batcher.hpp>

// The part of the batcher that turns effects into plain passes, so that a back end needs to know of none.
namespace rondo::render {
namespace {

using detail::Cut;
using detail::Effect;
using detail::Program;
using detail::QuadKind;

constexpr auto white = std::bit_cast<std::uint32_t>(colors::white);

PixelRect whole(Vec2i size) { return {0, 0, size.x, size.y}; }
Vec2i halved(Vec2i size) { return {(size.x + 1) / 2, (size.y + 1) / 2}; }

std::uint64_t bits_of(std::uint32_t space, std::uint32_t cut) {
    return std::uint64_t{space} << Quad::space_shift | Quad::bits_of(QuadKind::cut, cut);
}

float distance_to_origin(Vec2 from, Vec2 to) {
    const Vec2 along = to - from;
    return (from + along * clamped(-dot(from, along) / std::max(along.length_squared(), 1e-12f), 0, 1)).length();
}

}  // namespace

// Draws a rectangle of the material's picture on a rectangle of the target.
void Batcher::add_copy(Material material, Rect from, Rect to) {
    if (material.scissor.empty()) return;
    material.effect = Effect::none;
    if (material.program == Program::plain) material.program = Program::copy;
    pending_.push_back({material, Source::arranged, arranged_.size(), 1});
    const std::uint32_t space = drawing_->add_row(detail::SpaceRow{});
    arranged_.add() = {to.min(), to.size() / from.size(), 0, white,
                       bits_of(space, drawing_->add_row(Cut{.texels = from, .origin = {}}))};
}

// Makes the pending draws from `from` on a pass of their own, on a new target.
int Batcher::close_target(Vec2i size, Color clear, std::size_t from) {
    const auto target = static_cast<int>(plan_.targets.size());
    plan_.targets.push_back(size);
    close_pass({.target = target, .size = size, .view = whole(size), .clear = clear}, from);
    return target;
}

void Batcher::apply(const Material& effect, std::uint32_t group) {
    if (effect.effect == Effect::lights) {
        add_lights(effect, group);
        return;
    }
    // All that was drawn so far goes to a texture instead, and the pass starts again by copying that.
    const int picture = close_target(pass_.size, pass_.clear, 0);
    pass_.clear = colors::clear;
    const auto copy = [&](PixelRect part) {
        add_copy({.scissor = part, .picture = picture}, part.area(), part.area());
    };
    if (effect.effect == Effect::bloom) {
        copy(pass_.view);
        add_bloom(picture, effect);
        return;
    }
    const PixelRect all = pass_.view;
    const PixelRect in = effect.scissor;
    copy({all.x, all.y, all.w, in.y - all.y});
    copy({all.x, in.y + in.h, all.w, all.y + all.h - in.y - in.h});
    copy({all.x, in.y, in.x - all.x, in.h});
    copy({in.x + in.w, in.y, all.x + all.w - in.x - in.w, in.h});
    Material shaded = effect;
    shaded.picture = picture;
    add_copy(shaded, in.area(), in.area());
}

// Halves the bright parts again and again, then doubles them back, mixing in each size on the way.
void Batcher::add_bloom(int picture, const Material& effect) {
    constexpr int max_levels = 8;
    const float threshold = effect.values[0];
    const float intensity = effect.values[1];
    const float reach = std::log2(std::max(effect.values[2], 4.0f)) - 1;
    const int levels = static_cast<int>(std::ceil(std::min<float>(max_levels, reach)));
    const std::size_t from = pending_.size();
    const auto area_of = [&](int target) { return whole(plan_.targets[target]).area(); };
    const auto blur = [&](int source, Rect part, PixelRect onto, float floor, float gain) {
        add_copy({.scissor = onto, .program = Program::bloom, .picture = source, .values = {floor, gain}}, part,
                 onto.area());
    };

    Vec2i size = halved({effect.scissor.w, effect.scissor.h});
    blur(picture, effect.scissor.area(), whole(size), threshold, 1);
    const int largest = close_target(size, colors::clear, from);
    for (int level = 1; level < levels; ++level) {
        size = halved(size);
        blur(largest + level - 1, area_of(largest + level - 1), whole(size), 0, 1);
        close_target(size, colors::clear, from);
    }

    // The smallest size counts only in part, so that the glow grows smoothly with its radius.
    int glow = largest + levels - 1;
    float weight = std::min(reach - static_cast<float>(levels - 1), 1.0f);
    for (int target = glow - 1; target >= largest; --target) {
        size = plan_.targets[target];
        blur(target, area_of(target), whole(size), 0, 1 / (weight + 1));
        blur(glow, area_of(glow), whole(size), 0, weight / (weight + 1));
        glow = close_target(size, colors::clear, from);
        weight += 1;
    }
    blur(glow, area_of(glow), effect.scissor, 0, intensity);
}

// Adds up the lights on a map of half the size, in one draw call, and multiplies the picture by it.
void Batcher::add_lights(const Material& effect, std::uint32_t group) {
    const PixelRect area = effect.scissor;
    const Vec2i size = halved({area.w, area.h});
    const std::size_t from = pending_.size();
    const std::uint32_t first = arranged_.size();
    for (const detail::Light& light : drawing_->lights) {
        if (light.where == detail::Lit{group, area}) add_light(light, Vec2(size) / area.area().size(), area);
    }
    if (const std::uint32_t count = arranged_.size() - first; count > 0) {
        pending_.push_back({{.scissor = whole(size), .program = Program::light}, Source::arranged, first, count});
    }
    const auto channel = [&](int i) { return detail::to_channel(effect.values[i] * 255); };
    const int map = close_target(size, {channel(0), channel(1), channel(2)}, from);
    add_copy({.scissor = area, .multiply = true, .picture = map}, whole(size).area(), area.area());
}

void Batcher::add_light(const detail::Light& light, Vec2 scale, PixelRect area) {
    constexpr Rect reach{-1, -1, 2, 2};
    if (!light.to_pixels.around(reach).overlaps(area.area())) return;
    const detail::Affine to_map{{scale.x, 0}, {0, scale.y}, -area.area().min() * scale};
    const std::uint32_t space = drawing_->add_row(detail::SpaceRow{to_map * light.to_pixels});
    const std::uint32_t cut = drawing_->add_row(Cut{.texels = reach, .page = Cut::plain});
    const std::uint32_t lamp = drawing_->add_row(Row{light.bulb});
    arranged_.add() = {{}, {1, 1}, 0, std::bit_cast<std::uint32_t>(light.color), bits_of(space, cut) | Quad::additive};
    if (!light.shadows) return;

    const detail::Affine to_light = light.to_pixels.inverse();
    const bool mirrored = cross(to_light.x, to_light.y) < 0;
    for (const detail::ShadowEdge& edge : drawing_->shadow_edges) {
        if (edge.where != light.where) continue;
        const Vec2 a = to_light(mirrored ? edge.to : edge.from);
        const Vec2 b = to_light(mirrored ? edge.from : edge.to);
        // An edge whose outside faces the whole bulb hides nothing.
        if (!(distance_to_origin(a, b) < 1) || cross(a, b) < -light.bulb * distance(a, b)) continue;
        drawing_->add_row(Row{a.x, a.y, b.x, b.y});
        drawing_->rows[lamp][1] += 1;
    }
}

}  // namespace rondo::render
