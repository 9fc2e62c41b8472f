#pragma once

#include <cmath>
#include <optional>

#include <rondo/physics/arcade/body.hpp>

// The geometry of two shapes. Each is a box with a radius around it, and so is their Minkowski sum: every question
// about two shapes becomes one about a point and that sum.
namespace rondo::detail {

[[nodiscard]] constexpr float lesser(float a, float b) { return a < b ? a : b; }
[[nodiscard]] constexpr float greater(float a, float b) { return a > b ? a : b; }
[[nodiscard]] inline Vec2 absolute(Vec2 v) { return {std::fabs(v.x), std::fabs(v.y)}; }

/// Positions, sizes and speeds stay under this many pixels, so that their squares are finite.
inline constexpr float world_limit = 1e9f;
/// False for NaN too.
[[nodiscard]] inline bool in_world(Vec2 v) { return std::fabs(v.x) + std::fabs(v.y) < world_limit; }

/// One side of a convex outline, which runs clockwise.
struct OutlineEdge {
    Vec2 from;
    Vec2 to;
    Vec2 normal;
};

/// A convex polygon, whose code only a game with rigid shapes links.
struct Hull {
    static constexpr std::size_t most_edges = 12;
    /// Writes the sides of its Minkowski sum with a box, the four of that box first, and counts them.
    std::size_t (*sum)(const Hull& hull, Vec2 half, OutlineEdge* edges) = nullptr;
};

/// A body's or a tile's outline.
struct Shape {
    Vec2 pos{};
    Vec2 half{};
    float radius = 0;
    Vec2 cut{};  ///< A slope: the width and height cut off the top right corner, or the top left if x is negative.
    const Hull* hull = nullptr;  ///< A polygon about `pos`, which takes the place of the box around it.

    [[nodiscard]] static constexpr Shape of(const Body& body) { return {body.pos, body.size * 0.5f, body.radius}; }
    [[nodiscard]] constexpr Shape at(Vec2 point) const { return {point, half, radius, cut, hull}; }
    [[nodiscard]] constexpr bool is_box() const { return cut.x == 0 && !hull; }
    /// Half the size of its bounds.
    [[nodiscard]] constexpr Vec2 extent() const { return {half.x + radius, half.y + radius}; }
    [[nodiscard]] constexpr bool is_circle() const { return half.x + half.y == 0; }
    /// Whether its numbers are finite, within the world, and not negative where they are lengths.
    [[nodiscard]] bool is_valid() const {
        return in_world(pos) && in_world(extent()) && lesser(lesser(half.x, half.y), radius) >= 0;
    }
};

/// How shape `a` lies to shape `b`. Here and below, only `b` may be a slope or a polygon.
struct Separation {
    Vec2 normal{};        ///< From `b` towards `a`.
    float gap = 0;        ///< Negative when they overlap.
    bool corner = false;  ///< Whether they meet corner to corner, where the normal may belong to a hidden seam.
};

/// Where a moving shape first touches another.
struct Impact {
    float time = 0;  ///< The fraction of the motion; 0 if they overlap from the start.
    Vec2 normal{};
    bool corner = false;

    /// Orders impacts along a motion of this length. A face goes before a corner that is as near.
    [[nodiscard]] float rank(float length) const { return corner ? time + 4 * contact_skin / length : time; }
};

/// The shortest way to part them, or between them.
[[nodiscard]] Separation separation(const Shape& a, const Shape& b);
/// The gap between their shadows on the unit vector `normal`.
[[nodiscard]] float gap_along(const Shape& a, const Shape& b, Vec2 normal);
/// A point midway between their surfaces, where they meet along `normal`.
[[nodiscard]] Vec2 contact_point(const Shape& a, const Shape& b, Vec2 normal, float gap);
/// The first touch as `a` moves by `motion`.
[[nodiscard]] std::optional<Impact> sweep(const Shape& a, Vec2 motion, const Shape& b);
/// Like `sweep`, but nothing if `a` only leaves `b` or grazes it, as it does a floor that it slides along.
[[nodiscard]] std::optional<Impact> obstruction(const Shape& a, Vec2 motion, const Shape& b);
/// The depth that rounding can cause near `point`, which is never taken for an obstacle.
[[nodiscard]] inline float tolerance_at(Vec2 point) {
    return greater(2 * contact_skin, greater(std::fabs(point.x), std::fabs(point.y)) * 0x1p-22f);
}

}  // namespace rondo::detail
