#pragma once

#include <rondo/base/math/vec2.hpp>

namespace rondo {

/// An axis-aligned rectangle, by its top-left corner and its size.
struct Rect {
    float x = 0;
    float y = 0;
    float w = 0;
    float h = 0;

    /// The rectangle of this size with its middle at `center`.
    [[nodiscard]] static constexpr Rect around(Vec2 center, Vec2 size) {
        return {center.x - size.x / 2, center.y - size.y / 2, size.x, size.y};
    }
    /// The rectangle from a top-left to a bottom-right corner.
    [[nodiscard]] static constexpr Rect between(Vec2 min, Vec2 max) {
        return {min.x, min.y, max.x - min.x, max.y - min.y};
    }

    [[nodiscard]] constexpr Vec2 min() const { return {x, y}; }                     ///< The top-left corner.
    [[nodiscard]] constexpr Vec2 max() const { return {x + w, y + h}; }             ///< The bottom-right corner.
    [[nodiscard]] constexpr Vec2 size() const { return {w, h}; }                    ///< Width and height.
    [[nodiscard]] constexpr Vec2 center() const { return {x + w / 2, y + h / 2}; }  ///< The middle.
    [[nodiscard]] constexpr bool empty() const { return !(w > 0 && h > 0); }        ///< Whether it has no area.

    /// The point at a fraction of each side: {0, 0} is the top-left corner and {1, 1} the bottom-right.
    [[nodiscard]] constexpr Vec2 at(Vec2 fraction) const { return min() + size() * fraction; }
    /// The top and left edges are inside, the others outside.
    [[nodiscard]] constexpr bool contains(Vec2 p) const { return p.x >= x && p.x < x + w && p.y >= y && p.y < y + h; }
    /// Whether they share some area; a shared edge is not enough.
    [[nodiscard]] constexpr bool overlaps(Rect other) const {
        return x < other.x + other.w && other.x < x + w && y < other.y + other.h && other.y < y + h;
    }
    /// The point inside or on the edge that is nearest to `p`.
    [[nodiscard]] constexpr Vec2 clamp(Vec2 p) const { return {clamped(p.x, x, x + w), clamped(p.y, y, y + h)}; }
    /// The part that is also in `other`; empty if there is none.
    [[nodiscard]] constexpr Rect cropped(Rect other) const { return between(other.clamp(min()), other.clamp(max())); }
    /// Each edge moved outwards by `margin`, or inwards if it is negative.
    [[nodiscard]] constexpr Rect grown(float margin) const {
        return {x - margin, y - margin, w + 2 * margin, h + 2 * margin};
    }
    /// The same size, somewhere else.
    [[nodiscard]] constexpr Rect moved(Vec2 by) const { return {x + by.x, y + by.y, w, h}; }

    friend constexpr bool operator==(Rect, Rect) = default;
};

}  // namespace rondo
