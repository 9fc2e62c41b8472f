#pragma once

#include <rondo/base/math/rect.hpp>

namespace rondo::detail {

/// A map of the plane that keeps lines straight, as where it takes the two axes and the origin.
struct Affine {
    Vec2 x{1, 0};
    Vec2 y{0, 1};
    Vec2 origin{};

    /// Scales, then turns clockwise, then moves.
    [[nodiscard]] static Affine of(Vec2 pos, float angle, Vec2 scale) {
        const Vec2 along = direction(angle);
        return {along * scale.x, along.perpendicular() * scale.y, pos};
    }

    /// Where a point goes.
    [[nodiscard]] constexpr Vec2 operator()(Vec2 p) const { return x * p.x + y * p.y + origin; }
    /// The upright box around where a rectangle goes.
    [[nodiscard]] Rect around(Rect area) const {
        const Vec2 size{std::abs(x.x * area.w) + std::abs(y.x * area.h),
                        std::abs(x.y * area.w) + std::abs(y.y * area.h)};
        return Rect::around((*this)(area.center()), size);
    }
    /// By how much it multiplies lengths, on average.
    [[nodiscard]] float magnification() const { return std::sqrt(std::abs(cross(x, y))); }
    /// The map that undoes it; not finite if it flattens the plane.
    [[nodiscard]] constexpr Affine inverse() const {
        const float area = cross(x, y);
        const Affine turn{Vec2{y.y, -x.y} / area, Vec2{-y.x, x.x} / area};
        return {turn.x, turn.y, -turn(origin)};
    }
    /// `inner` first, then `outer`.
    friend constexpr Affine operator*(const Affine& outer, const Affine& inner) {
        const Affine turn{outer.x, outer.y};
        return {turn(inner.x), turn(inner.y), outer(inner.origin)};
    }
};

}  // namespace rondo::detail
