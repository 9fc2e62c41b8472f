#include "quality.hpp"

#include <algorithm>
#include <cmath>

namespace bench {
namespace {

using rondo::Vec2;

Vec2 turned(Vec2 v, Vec2 axis) { return axis * v.x + axis.perpendicular() * v.y; }

struct Placed {
    Vec2 center;
    Vec2 axis;
    Vec2 half;
    float radius;
    std::size_t piece;

    // Half the width of its shadow on a unit vector.
    [[nodiscard]] float reach(Vec2 way) const {
        return std::fabs(dot(way, axis)) * half.x + std::fabs(cross(way, axis)) * half.y + radius;
    }
    [[nodiscard]] float left() const { return center.x - reach({1, 0}); }
};

float depth(const Placed& a, const Placed& b) {
    if (a.radius == 0 && b.radius > 0) return depth(b, a);
    const Vec2 offset = a.center - b.center;
    if (a.radius > 0) {
        const float x = std::fabs(dot(offset, b.axis)) - b.half.x;
        const float y = std::fabs(cross(offset, b.axis)) - b.half.y;
        return a.radius + b.radius - (x > 0 && y > 0 ? std::hypot(x, y) : std::max(x, y));
    }
    float least = INFINITY;
    for (const Vec2 way : {a.axis, a.axis.perpendicular(), b.axis, b.axis.perpendicular()})
        least = std::min(least, a.reach(way) + b.reach(way) - std::fabs(dot(offset, way)));
    return least;
}

void measure_overlap(const Scene& scene, std::span<const Pose> poses, Quality& quality) {
    std::vector<Placed> parts;
    for (std::size_t i = 0; i < poses.size(); ++i) {
        for (const Part& part : scene.pieces[i].parts)
            parts.push_back(
                {poses[i].pos + turned(part.offset, poses[i].axis), poses[i].axis, part.size / 2, part.radius, i});
    }
    std::ranges::sort(parts, {}, &Placed::left);
    double sum = 0;
    int count = 0;
    for (auto a = parts.begin(); a != parts.end(); ++a) {
        const float right = a->center.x + a->reach({1, 0});
        for (auto b = a + 1; b != parts.end() && b->left() < right; ++b) {
            const float sunk = depth(*a, *b);
            if (sunk <= 0 || a->piece == b->piece || (scene.pieces[a->piece].fixed && scene.pieces[b->piece].fixed))
                continue;
            sum += sunk;
            ++count;
            quality.worst_overlap = std::max<double>(quality.worst_overlap, sunk);
        }
    }
    quality.overlap = sum / std::max(count, 1);
    quality.total_overlap = sum / static_cast<double>(poses.size());
}

}  // namespace

Quality measure(const Scene& scene, std::span<const Pose> poses) {
    Quality quality;
    const auto count = static_cast<double>(poses.size());
    for (std::size_t i = 0; i < poses.size(); ++i) {
        quality.drift += distance(poses[i].pos, scene.pieces[i].pos) / count;
        quality.speed += poses[i].vel.length() / count;
        quality.energy += 0.5 * scene.pieces[i].mass * poses[i].vel.length_squared();
    }
    for (const Pin& pin : scene.pins) {
        const auto end = [&](std::uint32_t i) {
            return poses[i].pos + turned(pin.at - scene.pieces[i].pos, poses[i].axis);
        };
        const double error = distance(end(pin.a), end(pin.b));
        quality.joint_error += error / static_cast<double>(scene.pins.size());
        quality.worst_joint_error = std::max(quality.worst_joint_error, error);
    }
    if (scene.collide) measure_overlap(scene, poses, quality);
    return quality;
}

}  // namespace bench
