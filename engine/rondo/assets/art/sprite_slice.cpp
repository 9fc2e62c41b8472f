#include <rondo/assets/art/sprite_slice.hpp>
#include <rondo/frame/draw/affine.hpp>

namespace rondo {
namespace {

detail::Affine frame_to_world(Vec2 frame_size, Vec2 pos, const SpriteOptions& options) {
    const Vec2 flip{options.flip_x ? -1.0f : 1.0f, options.flip_y ? -1.0f : 1.0f};
    const Vec2 scale = flip * options.scale * options.size.value_or(frame_size) / frame_size;
    return detail::Affine::of(pos, options.angle, scale) * detail::Affine{.origin = -options.origin * frame_size};
}

}  // namespace

Vec2 SpriteSlice::point_at(Vec2 pos, const SpriteOptions& options) const {
    return frame_to_world(frame_size, pos, options)(pivot);
}

Rect SpriteSlice::area_at(Vec2 pos, const SpriteOptions& options) const {
    return frame_to_world(frame_size, pos, options).around(bounds);
}

}  // namespace rondo
