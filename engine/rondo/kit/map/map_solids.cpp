#include <algorithm>

#include <rondo/kit/map/map_layer.hpp>
#include <rondo/kit/map/map_solids.hpp>

namespace rondo {
namespace detail {

std::vector<Vec2> round_outline(Vec2 across, Vec2 down, bool capsule) {
    const Vec2 half = Vec2{across.length(), down.length()} / 2;
    const Vec2 radii = capsule ? Vec2{1, 1} * std::min(half.x, half.y) : half;
    // A chord that spans an angle a falls short of its arc by r * a * a / 8.
    constexpr float most_error = 0.1f;
    const float chords = pi / 2 * std::sqrt(std::max(radii.x, radii.y) / (8 * most_error));
    const int in_a_quarter = static_cast<int>(std::ceil(std::clamp(chords, 4.0f, 64.0f)));
    std::vector<Vec2> points;
    for (const Vec2 quarter : {Vec2{1, 1}, {-1, 1}, {-1, -1}, {1, -1}}) {
        for (int i = 0; i < in_a_quarter + int{capsule}; ++i) {
            const int step = quarter.x == quarter.y ? i : in_a_quarter - i;
            const Vec2 out = direction(static_cast<float>(step) * (pi / 2) / static_cast<float>(in_a_quarter));
            const Vec2 local = (out * radii + half - radii) * quarter;
            points.push_back(across.normalized() * local.x + down.normalized() * local.y);
        }
    }
    return points;
}

RigidShape filled_or_hollow(std::span<const Vec2> points) {
    RigidShape filled = RigidShape::polygon(points);
    if (filled.problem().empty() || points.empty()) return filled;
    std::vector<Vec2> loop(points.begin(), points.end());
    loop.push_back(points[0]);
    return RigidShape::chain(loop);
}

}  // namespace detail

RigidBody MapObject::rigid_body(BodyKind kind) const {
    RigidBody body{.pos = pos, .angle = angle, .kind = kind};
    if (shape == MapShape::polygon || shape == MapShape::polyline) {
        std::vector<Vec2> own = points;
        for (Vec2& point : own) point -= pos;
        body.shape = shape == MapShape::polygon ? detail::filled_or_hollow(own) : RigidShape::chain(own);
    } else if (shape == MapShape::ellipse && size.x != size.y) {
        body.shape = detail::filled_or_hollow(detail::round_outline({size.x, 0}, {0, size.y}, false));
    } else {
        const bool round = shape == MapShape::ellipse || shape == MapShape::capsule;
        const float width = round ? std::min(size.x, size.y) : 0;
        body.radius = width / 2;
        body.size = size - Vec2{width, width};
    }
    return body;
}

}  // namespace rondo
