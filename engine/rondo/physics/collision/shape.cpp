#include <array>
#include <limits>
#include <span>

#include <rondo/physics/collision/shape.hpp>

namespace rondo {
namespace detail {
namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();

// The Minkowski sum of two shapes without its radius, about the second one's centre, clockwise.
class Outline {
public:
    using Edge = OutlineEdge;

    Outline(const Shape& a, const Shape& b) : tolerance_(tolerance_at(b.pos)) {
        if (b.hull) {
            count_ = b.hull->sum(*b.hull, a.half, edges_.data());
            may_be_flat_ = a.half == Vec2{};
            return;
        }
        const Vec2 h = a.half + b.half;
        const Vec2 left = b.cut.x < 0 ? absolute(b.cut) : Vec2{};
        const Vec2 right = b.cut.x > 0 ? b.cut : Vec2{};
        edges_[0] = {{left.x - h.x, -h.y}, {h.x - right.x, -h.y}, {0, -1}};
        edges_[1] = {{h.x, right.y - h.y}, h, {1, 0}};
        edges_[2] = {h, {-h.x, h.y}, {0, 1}};
        edges_[3] = {{-h.x, h.y}, {-h.x, left.y - h.y}, {-1, 0}};
        if (b.cut.x > 0) edges_[count_++] = {edges_[0].to, edges_[1].from, Vec2{right.y, -right.x}.normalized()};
        if (b.cut.x < 0) edges_[count_++] = {edges_[3].to, edges_[0].from, Vec2{-left.y, -left.x}.normalized()};
    }

    [[nodiscard]] std::span<const Edge> edges() const { return {edges_.data(), count_}; }

    struct Nearest {
        Separation separation;
        std::optional<Vec2> vertex;  // if that is nearer than any edge's inside
    };

    [[nodiscard]] Nearest nearest(Vec2 point) const {
        const Edge* best = edges_.data();
        float most = -infinity;
        for (const Edge& edge : edges()) {
            const float height = dot(point - edge.from, edge.normal);
            if (height > most) most = height, best = &edge;
        }
        const Vec2 along = best->normal.perpendicular();
        const float after_start = dot(point - best->from, along);
        const float before_end = dot(best->to - point, along);
        const float inset = lesser(after_start, before_end);
        if (most <= 0 || inset >= 0) return {{normal_at(point, *best, most), most, inset < tolerance_}, {}};
        const Vec2 vertex = after_start < 0 ? best->from : best->to;
        return {{(point - vertex).normalized(), distance(point, vertex), true}, vertex};
    }

    // When a ray from outside first comes within `radius`, up to the time `limit`. A negative radius shrinks it.
    [[nodiscard]] std::optional<Impact> cast(Vec2 start, Vec2 motion, float radius, float limit) const {
        // A ray leaves a slanted line where it enters, and rounding must not put that first.
        const float slack = may_be_flat_ && radius == 0 ? tolerance_ / 2 : 0;
        float enter = 0;
        float leave = limit;
        const Edge* entered = nullptr;
        for (const Edge& edge : edges()) {
            const float height = dot(start - edge.from, edge.normal) - radius;
            const float rate = -dot(motion, edge.normal);
            if (height > 0) {
                if (rate <= 0) return {};
                if (height / rate >= enter) enter = height / rate, entered = &edge;
            } else if (rate < 0) {
                leave = lesser(leave, (height - slack) / rate);
            }
        }
        if (enter > leave) return {};

        const Vec2 point = start + motion * enter;
        const auto [near, vertex] = nearest(point);
        if (radius <= 0 || !vertex) {
            return Impact{enter, entered ? normal_at(point, *entered, radius) : near.normal, near.corner};
        }

        // The ray is in the square around a rounded corner, and can reach the rest only through the arc.
        const float length = motion.length();
        if (length == 0) return {};
        const Vec2 way = motion / length;
        const Vec2 offset = point - *vertex;
        const float aside = cross(way, offset);
        const float ahead = -dot(way, offset);
        if (ahead < 0 || std::fabs(aside) > radius) return {};
        const float run = greater(0, ahead - std::sqrt(radius * radius - aside * aside));
        const float time = enter + run / length;
        if (time > limit) return {};
        return Impact{time, (offset + way * run).normalized(), true};
    }

private:
    // The foot of a slope is slope, though rounding may put it on the upright side below.
    [[nodiscard]] Vec2 normal_at(Vec2 point, const Edge& edge, float height) const {
        for (const Edge& slope : edges().subspan(4)) {
            const bool above = edge.normal.y == 0 && edge.normal.x * slope.normal.x > 0 && slope.normal.y < 0;
            if (above && dot(point - slope.from, slope.normal) > height - tolerance_) return slope.normal;
        }
        return edge.normal;
    }

    float tolerance_;
    bool may_be_flat_ = false;
    std::array<Edge, Hull::most_edges> edges_;
    std::size_t count_ = 4;
};

}  // namespace

Separation separation(const Shape& a, const Shape& b) {
    const Vec2 offset = a.pos - b.pos;
    const float radius = a.radius + b.radius;
    if (!b.is_box()) {
        Separation result = Outline(a, b).nearest(offset).separation;
        result.gap -= radius;
        return result;
    }
    const Vec2 out = absolute(offset) - (a.half + b.half);
    // Shapes on one spot part along x, `a` to the left.
    const Vec2 side{offset.x > 0 ? 1.0f : -1.0f, offset.y > 0 ? 1.0f : -1.0f};
    if (out.x > 0 && out.y > 0) {
        const float length = out.length();
        if (length > 1e-12f) return {out / length * side, length - radius, true};
    }
    const bool corner = radius == 0 && lesser(out.x, out.y) > -tolerance_at(b.pos);
    if (out.x >= out.y) return {{side.x, 0}, out.x - radius, corner};
    return {{0, side.y}, out.y - radius, corner};
}

float gap_along(const Shape& a, const Shape& b, Vec2 normal) {
    float reach = -infinity;
    if (b.is_box()) {
        reach = dot(a.half + b.half, absolute(normal));
    } else {
        const Outline outline(a, b);
        for (const auto& edge : outline.edges()) reach = greater(reach, dot(edge.from, normal));
    }
    return dot(a.pos - b.pos, normal) - reach - (a.radius + b.radius);
}

Vec2 contact_point(const Shape& a, const Shape& b, Vec2 normal, float gap) {
    // Only one side of a polygon faces along an axis, and it may be a mere corner.
    Shape side = b;
    for (std::size_t i = 0; b.hull && normal.x * normal.y == 0 && i < 4; ++i) {
        const Outline outline({}, b);
        const Outline::Edge edge = outline.edges()[i];
        if (edge.normal == normal) side = {b.pos + (edge.from + edge.to) / 2, absolute(edge.to - edge.from) / 2};
    }
    // On each axis, the side of `a` that faces `b`, or the middle of what they share if they lie side by side.
    const auto axis = [&](float Vec2::* on) {
        const float low = greater(a.pos.*on - a.half.*on, side.pos.*on - side.half.*on);
        const float high = lesser(a.pos.*on + a.half.*on, side.pos.*on + side.half.*on);
        if (normal.*on == 0) return clamped((low + high) / 2, a.pos.*on - a.half.*on, a.pos.*on + a.half.*on);
        return a.pos.*on + (normal.*on > 0 ? -(a.half.*on) : a.half.*on);
    };
    return Vec2{axis(&Vec2::x), axis(&Vec2::y)} - normal * (a.radius + gap / 2);
}

std::optional<Impact> sweep(const Shape& a, Vec2 motion, const Shape& b) {
    const Vec2 offset = a.pos - b.pos;
    const Vec2 extent = a.extent() + b.extent() + Vec2{contact_skin, contact_skin};
    const Vec2 clear = absolute(offset + motion * 0.5f) - absolute(motion) * 0.500001f - extent;
    if (clear.x > 0 || clear.y > 0) return {};

    const Separation start = separation(a, b);
    if (start.gap <= 0) return Impact{0, start.normal, start.corner};
    return Outline(a, b).cast(offset, motion, a.radius + b.radius, 1);
}

std::optional<Impact> obstruction(const Shape& a, Vec2 motion, const Shape& b) {
    const std::optional<Impact> impact = sweep(a, motion, b);
    if (!impact || dot(motion, impact->normal) >= 0) return {};

    // It is in the way if the line of motion goes on into the shape's inside.
    const Vec2 extent = a.extent() + b.extent();
    const float depth = lesser(tolerance_at(a.pos), lesser(extent.x, extent.y) / 2);
    if (impact->time == 0 && separation(a, b).gap <= -depth) return impact;
    if (!Outline(a, b).cast(a.pos - b.pos, motion, a.radius + b.radius - depth, infinity)) return {};
    return impact;
}

}  // namespace detail

bool touching(const Body& a, const Body& b) {
    const auto first = detail::Shape::of(a);
    const auto second = detail::Shape::of(b);
    return first.is_valid() && second.is_valid() && detail::separation(first, second).gap <= contact_skin;
}

}  // namespace rondo
