#pragma once

#include <optional>
#include <span>

#include <rondo/physics/collision/shape.hpp>
#include <rondo/physics/rigid/rigid_shape.hpp>

// The geometry of convex pieces. Callers put both pieces about a nearby origin, so that no precision is lost far out.
namespace rondo::detail {

/// `v` turned by the angle whose cosine and sine are `turn`.
[[nodiscard]] constexpr Vec2 turned(Vec2 v, Vec2 turn) {
    return {v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x};
}

/// A place, and the cosine and sine of an angle.
struct Pose {
    Vec2 pos{};
    Vec2 turn{1, 0};

    [[nodiscard]] constexpr Vec2 of(Vec2 local) const { return pos + turned(local, turn); }
};

/// The piece with these corners, which are clockwise and apart.
[[nodiscard]] Convex convex_of(std::span<const Vec2> points, float radius);
/// A box about the origin, or the line or the point that is left of it.
[[nodiscard]] Convex convex_of(Vec2 half, float radius);
/// A body's or a tile's outline, as seen from `origin`.
[[nodiscard]] Convex convex_of(const Shape& shape, Vec2 origin);
[[nodiscard]] Convex placed(const Convex& convex, Pose pose);
/// The corner that lies furthest along a direction.
[[nodiscard]] Vec2 furthest(const Convex& convex, Vec2 way);
/// The upright box around its corners, with its radius.
[[nodiscard]] Shape box_around(const Convex& convex);

/// The shortest way to part two pieces, or between them.
struct Closest {
    Vec2 normal{};  ///< From `b` towards `a`.
    float gap = 0;  ///< Negative when they overlap.
    Vec2 point{};   ///< On the surface of `b`.
};
[[nodiscard]] Closest closest(const Convex& a, const Convex& b);
[[nodiscard]] Closest closest(Vec2 point, const Convex& b);

/// The fraction of `motion` after which `a` is within `gap` of `b`, if that is at most `limit`.
[[nodiscard]] std::optional<float> time_to_reach(const Convex& a, Vec2 motion, const Convex& b, float gap, float limit);

/// The manifold of two pieces: one point, or two on a line across the normal.
struct Patch {
    static constexpr float no_point = 1e6f;

    Vec2 normal{};  ///< From `b` towards `a`.
    Vec2 point{};   ///< The first, midway between the surfaces.
    std::array<float, 2> gaps{no_point, no_point};
    float span = 0;  ///< From the first point to the second, along `normal.perpendicular()`.
    float time = 0;  ///< The fraction of the step for which `point` holds. The gaps are those of its start.

    [[nodiscard]] float gap() const { return lesser(gaps[0], gaps[1]); }
    /// With `a` and `b` exchanged.
    [[nodiscard]] Patch flipped() const {
        return {-normal, point + normal.perpendicular() * span, {gaps[1], gaps[0]}, span, time};
    }
};

/// A face of `a` is taken for the reference only if it is this much better than one of `b`, so that they do not
/// flicker.
inline constexpr float face_preference = 1.0f / 64;
/// Sharp pieces that share less of a face than this only brush, and do not meet.
inline constexpr float least_shared = 1.0f / 64;

/// Where two pieces are within `margin` of each other.
[[nodiscard]] std::optional<Patch> collide(const Convex& a, const Convex& b, float margin);
/// Where `a` lies over one face of `b`, at whatever height.
[[nodiscard]] std::optional<Patch> clip_to_face(const Convex& a, const Convex& b, std::uint32_t face);
/// The gap between `a` and the line of one face of `b`.
[[nodiscard]] float gap_over_face(const Convex& a, const Convex& b, std::uint32_t face);

/// A piece as arcade physics and queries see it.
struct ConvexHull : Hull {
    Convex convex;  ///< About the `pos` of its shape.

    /// Takes a piece that lies about `origin`, and gives the shape that borrows this.
    [[nodiscard]] Shape hold(const Convex& piece, Vec2 origin);
};

}  // namespace rondo::detail
