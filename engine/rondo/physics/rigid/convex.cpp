#include <array>

#include <rondo/physics/rigid/convex.hpp>

namespace rondo::detail {
namespace {

// The Minkowski sum with a box has the box's four sides, stretched, and each other side moved out by a corner of it.
std::size_t sum_with_box(const Hull& hull, Vec2 half, OutlineEdge* edges) {
    const Convex& convex = static_cast<const ConvexHull&>(hull).convex;
    std::size_t count = 0;
    for (const Vec2 out : {Vec2{0, -1}, Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}}) {
        const Vec2 along = out.perpendicular();
        const Vec2 corner = furthest(convex, out);
        float low = dot(corner, along);
        float high = low;
        for (const Vec2 point : std::span(convex.points).first(convex.count)) {
            if (dot(point, out) < dot(corner, out)) continue;
            low = lesser(low, dot(point, along));
            high = greater(high, dot(point, along));
        }
        const Vec2 base = out * (dot(corner, out) + dot(half, absolute(out)));
        const float reach = dot(half, absolute(along));
        edges[count++] = {base + along * (low - reach), base + along * (high + reach), out};
    }
    for (std::uint32_t i = 0; i < convex.count; ++i) {
        const Vec2 normal = convex.normals[i];
        if (normal.x == 0 || normal.y == 0) continue;
        const Vec2 corner{std::copysign(half.x, normal.x), std::copysign(half.y, normal.y)};
        edges[count++] = {convex.points[i] + corner, convex.points[(i + 1) % convex.count] + corner, normal};
    }
    return count;
}

}  // namespace

Convex convex_of(std::span<const Vec2> points, float radius) {
    Convex convex{.count = static_cast<std::uint32_t>(points.size()), .radius = radius};
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec2 along = (points[(i + 1) % points.size()] - points[i]).normalized();
        convex.points[i] = points[i];
        convex.normals[i] = {along.y, -along.x};
    }
    return convex;
}

Convex convex_of(Vec2 half, float radius) {
    if (half.x > 0 && half.y > 0) {
        return {{{-half, {half.x, -half.y}, half, {-half.x, half.y}}}, {{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}}, 4, radius};
    }
    if (half.x > 0) return {{-half, half}, {{{0, -1}, {0, 1}}}, 2, radius};
    if (half.y > 0) return {{-half, half}, {{{1, 0}, {-1, 0}}}, 2, radius};
    return {.count = 1, .radius = radius};
}

Convex convex_of(const Shape& shape, Vec2 origin) {
    const Pose pose{shape.pos - origin};
    if (shape.hull) return placed(static_cast<const ConvexHull*>(shape.hull)->convex, pose);
    Convex box = convex_of(shape.half, shape.radius);
    if (shape.cut.x != 0) {
        const std::size_t lowered = shape.cut.x > 0 ? 1 : 0;
        box.points[lowered].y += shape.cut.y;
        const bool triangle = shape.cut.y > 1.5f * shape.half.y;
        if (triangle) box.points[lowered] = box.points[1 - lowered];
        box = convex_of(std::span(box.points).subspan(triangle ? 1 : 0, triangle ? 3 : 4), 0);
    }
    return placed(box, pose);
}

Convex placed(const Convex& convex, Pose pose) {
    Convex result = convex;
    for (std::uint32_t i = 0; i < convex.count; ++i) {
        result.points[i] = pose.of(convex.points[i]);
        result.normals[i] = turned(convex.normals[i], pose.turn);
    }
    return result;
}

Vec2 furthest(const Convex& convex, Vec2 way) {
    Vec2 best = convex.points[0];
    for (std::uint32_t i = 1; i < convex.count; ++i) {
        if (dot(convex.points[i], way) > dot(best, way)) best = convex.points[i];
    }
    return best;
}

Shape box_around(const Convex& convex) {
    Vec2 low = convex.points[0];
    Vec2 high = low;
    for (const Vec2 point : std::span(convex.points).first(convex.count)) {
        low = {lesser(low.x, point.x), lesser(low.y, point.y)};
        high = {greater(high.x, point.x), greater(high.y, point.y)};
    }
    return {(low + high) * 0.5f, (high - low) * 0.5f, convex.radius};
}

Shape ConvexHull::hold(const Convex& piece, Vec2 origin) {
    Shape shape = box_around(piece);
    sum = sum_with_box;
    convex = placed(piece, {-shape.pos});
    shape.pos += origin;
    if (piece.count > 1) shape.hull = this;
    return shape;
}

}  // namespace rondo::detail
