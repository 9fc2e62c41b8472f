#pragma once

#include <span>
#include <vector>

#include <rondo/base/math/vec2.hpp>

namespace rondo::detail {

/// The outline without repeated points or points on a straight side, clockwise.
[[nodiscard]] std::vector<Vec2> tidy_outline(std::span<const Vec2> points);
/// Whether two sides of a tidy outline cross.
[[nodiscard]] bool crosses_itself(std::span<const Vec2> outline);
/// Convex polygons of up to `Convex::most_points` that fill a tidy outline, or none if it cannot be filled.
[[nodiscard]] std::vector<std::vector<Vec2>> split_outline(std::vector<Vec2> outline);

}  // namespace rondo::detail
