#include <cstddef>

#include <rondo/physics/rigid/body_form.hpp>

namespace rondo::detail {
namespace {

static_assert(offsetof(RigidBody, shape) == 40 && offsetof(RigidBody, trail) == offsetof(RigidBody, layer) + 40,
              "the digests read these runs of fields");

// The area of a region, and its first and polar second moments about the origin.
struct Moments {
    double area = 0;
    double x = 0;
    double y = 0;
    double polar = 0;

    // `own` is the part's polar moment about `about`, and `arm` leads from there to its centroid.
    void add(double part, Vec2 about, Vec2 arm, double own) {
        area += part;
        x += part * (double{about.x} + arm.x);
        y += part * (double{about.y} + arm.y);
        polar += own + part * (double{about.x} * (about.x + 2.0 * arm.x) + double{about.y} * (about.y + 2.0 * arm.y));
    }
    [[nodiscard]] Vec2 centroid() const { return {static_cast<float>(x / area), static_cast<float>(y / area)}; }
};

// A fan of triangles, a strip along each side, and a sector at each corner.
void add_moments(Moments& sum, const Convex& convex, double weight) {
    const double r = convex.radius;
    for (std::uint32_t i = 0; i < convex.count; ++i) {
        const std::uint32_t next = (i + 1) % convex.count;
        const Vec2 u = convex.points[i] - convex.points[0];
        const Vec2 v = convex.points[next] - convex.points[0];
        const double triangle = weight * cross(u, v) / 2;
        sum.add(triangle, convex.points[0], (u + v) / 3, triangle * (dot(u, u) + dot(u, v) + dot(v, v)) / 6);
        if (r == 0) continue;

        const Vec2 from = convex.normals[i];
        const Vec2 to = convex.normals[next];
        const double length = distance(u, v);
        const Vec2 middle = (convex.points[i] + convex.points[next] + from * convex.radius) / 2;
        sum.add(weight * length * r, middle, {}, weight * length * r * (length * length + r * r) / 12);

        const float angle = convex.count == 1 ? tau : math::atan2(std::fabs(cross(from, to)), dot(from, to));
        const double sector = weight * angle * r * r / 2;
        if (angle > 0) {
            const Vec2 arm = (from - to).perpendicular() * (2 * convex.radius / (3 * angle));
            sum.add(sector, convex.points[next], arm, sector * r * r / 2);
        }
    }
}

bool is_between(float value, float low, float high) { return value >= low && value <= high; }

}  // namespace

ShapePiece piece_of(const Convex& convex, float weight) {
    Moments moments;
    add_moments(moments, convex, 1);
    ShapePiece piece{convex, moments.area > 0 ? moments.centroid() : box_around(convex).pos, 0, weight};
    piece.thickness = convex.count > 2 ? largest_shape : 0;
    for (std::uint32_t i = 0; convex.count > 2 && i < convex.count; ++i)
        piece.thickness =
            lesser(piece.thickness, greater(dot(convex.points[i] - piece.centroid, convex.normals[i]), 0));
    piece.thickness += convex.radius;
    return piece;
}

MassProperties mass_of(const RigidBody& body) {
    if (body.shape.empty() && (body.radius == 0 || body.size == Vec2{})) {
        const float disc = pi * body.radius * body.radius * body.density;
        const float box = body.size.x * body.size.y * body.density;
        return {disc + box, disc * body.radius * body.radius / 2 + box * body.size.length_squared() / 12};
    }
    Moments sum;
    each_piece(body, [&](const ShapePiece& piece) { add_moments(sum, piece.convex, piece.weight); });
    if (!(sum.area > 0)) return {};
    const double own = sum.polar - (sum.x * sum.x + sum.y * sum.y) / sum.area;
    const auto weighed = [&](double amount) {
        return static_cast<float>(amount * body.density < 1e36 ? amount * body.density : 1e36);
    };
    return {weighed(sum.area), weighed(own), body.shape.empty() ? Vec2{} : sum.centroid()};
}

std::string_view form_problem(const RigidBody& body) {
    if (const std::string_view problem = body.shape.problem(); !problem.empty()) return problem;
    for (const float length : {body.radius, body.size.x, body.size.y}) {
        if (!is_between(length, 0, largest_shape)) return "give it a radius and a size from 0 to 10 million";
    }
    for (const float amount : {body.restitution, body.friction, body.rolling_resistance, body.drag, body.spin_drag}) {
        if (!is_between(amount, 0, 1e9f))
            return "give it a finite restitution, friction, rolling_resistance, drag and spin_drag of 0 or more";
    }
    if (!(std::fabs(body.conveyor) + std::fabs(body.gravity_scale) <= fastest))
        return "give it a conveyor and a gravity_scale within a million";
    if (body.kind > BodyKind::fixed) return "give it a kind of dynamic, kinematic or fixed";
    if (body.kind != BodyKind::dynamic) return {};
    const MassProperties own = mass_of(body);
    if (!is_between(own.mass, 1e-9f, 1e15f) || !(own.inertia > 1e-15f))
        return "a dynamic body needs a mass from 1e-9 to 1e15; give it an area and a density, or another kind";
    return {};
}

std::string_view problem_of(const RigidBody& body) {
    if (has_sound_motion(body)) return form_problem(body);
    return "make its pos, vel, angle, spin and forces finite, and keep it within 500 million pixels";
}

}  // namespace rondo::detail
