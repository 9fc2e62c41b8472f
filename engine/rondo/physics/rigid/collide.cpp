#include <limits>
#include <utility>

#include <rondo/physics/rigid/convex.hpp>

// The separating axis test and clipping, after Dirk Gregorius, "Robust Contact Creation for Physics Simulations"
// (GDC 2015), and conservative advancement, after Brian Mirtich's thesis (1996).
namespace rondo::detail {
namespace {

constexpr float endless = std::numeric_limits<float>::infinity();

Vec2 next_point(const Convex& convex, std::uint32_t i) { return convex.points[i + 1 < convex.count ? i + 1 : 0]; }

float height_over(const Convex& a, const Convex& b, std::uint32_t face) {
    float least = endless;
    for (std::uint32_t i = 0; i < a.count; ++i)
        least = lesser(dot(a.points[i] - b.points[face], b.normals[face]), least);
    return least;
}

struct FaceHeight {
    float height = -endless;  // without the radii
    std::uint32_t face = 0;
};

// The face of `b` that `a` lies furthest outside.
FaceHeight best_face(const Convex& a, const Convex& b) {
    FaceHeight best;
    for (std::uint32_t face = 0; b.count > 1 && face < b.count; ++face) {
        const float height = height_over(a, b, face);
        if (height > best.height) best = {height, face};
    }
    return best;
}

// From the nearest place on an edge of `b` to a corner of `a`.
struct Link {
    float length_squared = endless;
    Vec2 from{};
    Vec2 to{};
};

Link shortest_link(const Convex& a, const Convex& b) {
    Link best;
    for (std::uint32_t edge = 0; edge < b.count; ++edge) {
        const Vec2 along = b.normals[edge].perpendicular();
        const float length = dot(next_point(b, edge) - b.points[edge], along);
        for (std::uint32_t i = 0; i < a.count; ++i) {
            const Vec2 from = b.points[edge] + along * clamped(dot(a.points[i] - b.points[edge], along), 0, length);
            const float squared = (a.points[i] - from).length_squared();
            if (squared < best.length_squared) best = {squared, from, a.points[i]};
        }
    }
    return best;
}

}  // namespace

Closest closest(const Convex& a, const Convex& b) {
    const float radii = a.radius + b.radius;
    const FaceHeight of_b = best_face(a, b);
    const FaceHeight of_a = best_face(b, a);
    const bool flip = of_a.height > of_b.height;
    const auto [height, face] = flip ? of_a : of_b;
    const Convex& reference = flip ? a : b;

    Closest result{{-1, 0}, -radii, b.points[0]};
    if (reference.count > 1) {
        const Vec2 out = reference.normals[face];
        const Vec2 corner = furthest(flip ? b : a, -out);
        const Vec2 along = out.perpendicular();
        const float start = dot(reference.points[face], along);
        const float place = clamped(dot(corner, along), start, dot(next_point(reference, face), along));
        const Vec2 on_b = flip ? corner : reference.points[face] + along * (place - start);
        result = {flip ? -out : out, height - radii, on_b};
        result.point += result.normal * b.radius;
        // Lines that are in line have no face between them, however far apart they are.
        const bool overlap = height < (a.count > 2 || b.count > 2 ? 0 : -contact_skin);
        if (overlap || place == dot(corner, along)) return result;
    }

    Link link = shortest_link(a, b);
    if (const Link back = shortest_link(b, a); back.length_squared < link.length_squared)
        link = {back.length_squared, back.to, back.from};
    const float length = std::sqrt(link.length_squared);
    // A face that is as far has a more exact normal.
    if (length > greater(height, 0) + 1e-3f) result.normal = (link.to - link.from) / length;
    return {result.normal, length - radii, link.from + result.normal * b.radius};
}

Closest closest(Vec2 point, const Convex& b) { return closest({.points = {point}, .count = 1}, b); }

std::optional<float> time_to_reach(const Convex& a, Vec2 motion, const Convex& b, float gap, float limit) {
    constexpr int most_advances = 32;
    float time = 0;
    for (int i = 0; i < most_advances; ++i) {
        const Closest near = closest(placed(a, {motion * time}), b);
        if (near.gap <= gap + contact_skin / 4) break;
        const float rate = -dot(motion, near.normal);
        if (!(near.gap - gap < rate * (limit - time))) return {};
        time += (near.gap - gap) / rate;
    }
    return time;
}

float gap_over_face(const Convex& a, const Convex& b, std::uint32_t face) {
    return height_over(a, b, face) - (a.radius + b.radius);
}

std::optional<Patch> clip_to_face(const Convex& a, const Convex& b, std::uint32_t face) {
    const Vec2 normal = b.normals[face];
    const Vec2 along = normal.perpendicular();
    const Vec2 origin = b.points[face];
    const float length = dot(next_point(b, face) - origin, along);
    std::uint32_t edge = 0;
    for (std::uint32_t i = 1; i < a.count; ++i) {
        if (dot(a.normals[i], normal) < dot(a.normals[edge], normal)) edge = i;
    }

    // The ends of the incident edge, along the face and above it.
    const auto seen = [&](Vec2 point) { return Vec2{dot(point - origin, along), dot(point - origin, normal)}; };
    Vec2 low = seen(next_point(a, edge));
    Vec2 high = seen(a.points[edge]);
    if (high.x < low.x) std::swap(low, high);
    const float shared = a.radius + b.radius > 0 ? 0 : least_shared;
    if (high.x < shared || low.x > length - shared) return {};
    const float slope = high.x > low.x ? (high.y - low.y) / (high.x - low.x) : 0;
    if (low.x < 0) low = {0, low.y - slope * low.x};
    if (high.x > length) high = {length, high.y - slope * (high.x - length)};

    const float radii = a.radius + b.radius;
    Patch patch{.normal = normal, .gaps = {low.y - radii, high.y - radii}, .span = high.x - low.x};
    if (a.count == 1) patch.gaps[1] = Patch::no_point;
    patch.point = origin + along * low.x + normal * (b.radius + patch.gap() / 2);
    return patch;
}

std::optional<Patch> collide(const Convex& a, const Convex& b, float margin) {
    const float radii = a.radius + b.radius;
    std::optional<Patch> patch;
    bool enough = false;
    if (a.count > 1 && b.count > 1) {
        const FaceHeight of_b = best_face(a, b);
        if (of_b.height - radii > margin) return {};
        const FaceHeight of_a = best_face(b, a);
        if (of_a.height - radii > margin) return {};
        const bool flip = of_a.height > of_b.height + face_preference;
        patch = flip ? clip_to_face(b, a, of_a.face) : clip_to_face(a, b, of_b.face);
        if (patch && flip) patch = patch->flipped();
        const float height = greater(of_a.height, of_b.height);
        enough = radii == 0 || (patch && patch->gap() + radii <= greater(height, 0) + face_preference);
    }
    if (!enough) {
        const Closest near = closest(a, b);
        if (!patch || patch->gap() > near.gap + face_preference)
            patch = Patch{near.normal, near.point + near.normal * (near.gap / 2), {near.gap, Patch::no_point}};
        // A circle meets anything on the line through its centre.
        if (a.count == 1) patch->point = a.points[0] - near.normal * (a.radius + near.gap / 2);
    }
    return patch && patch->gap() <= margin ? patch : std::nullopt;
}

}  // namespace rondo::detail
