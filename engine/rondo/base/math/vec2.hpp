#pragma once

#include <rondo/base/math/math.hpp>

namespace rondo {

/// A point, size or direction. x grows to the right and y downwards, so angles turn clockwise.
struct Vec2 {
    float x = 0;
    float y = 0;

    /// The distance from the origin.
    [[nodiscard]] float length() const { return std::sqrt(length_squared()); }
    /// Cheaper than `length`, and orders the same.
    [[nodiscard]] constexpr float length_squared() const { return x * x + y * y; }
    /// The same direction with length 1; zero stays zero.
    [[nodiscard]] Vec2 normalized() const {
        const float size = length();
        return size > 0 ? Vec2{x / size, y / size} : Vec2{};
    }
    /// The same direction, no longer than `most`.
    [[nodiscard]] Vec2 limited(float most) const {
        return length_squared() > most * most ? normalized() * most : *this;
    }
    /// Radians clockwise from +x, in [-pi, pi].
    [[nodiscard]] float angle() const { return math::atan2(y, x); }
    /// Turned clockwise about the origin.
    [[nodiscard]] Vec2 rotated(float radians) const {
        const auto [s, c] = sin_cos(radians);
        return {x * c - y * s, x * s + y * c};
    }
    /// Turned a quarter clockwise, exactly.
    [[nodiscard]] constexpr Vec2 perpendicular() const { return {-y, x}; }

    /// Arithmetic works on each axis by itself.
    friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec2 operator*(Vec2 a, Vec2 b) { return {a.x * b.x, a.y * b.y}; }
    friend constexpr Vec2 operator/(Vec2 a, Vec2 b) { return {a.x / b.x, a.y / b.y}; }
    friend constexpr Vec2 operator*(Vec2 a, float k) { return {a.x * k, a.y * k}; }
    friend constexpr Vec2 operator*(float k, Vec2 a) { return a * k; }
    friend constexpr Vec2 operator/(Vec2 a, float k) { return {a.x / k, a.y / k}; }
    friend constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
    constexpr Vec2& operator+=(Vec2 other) { return *this = *this + other; }
    constexpr Vec2& operator-=(Vec2 other) { return *this = *this - other; }
    constexpr Vec2& operator*=(float k) { return *this = *this * k; }
    constexpr Vec2& operator/=(float k) { return *this = *this / k; }
    friend constexpr bool operator==(Vec2, Vec2) = default;
};

/// A pair of whole numbers: pixels, or a cell of a grid.
struct Vec2i {
    int x = 0;
    int y = 0;

    /// Converts by itself where a `Vec2` is wanted.
    constexpr operator Vec2() const { return {static_cast<float>(x), static_cast<float>(y)}; }

    friend constexpr Vec2i operator+(Vec2i a, Vec2i b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec2i operator-(Vec2i a, Vec2i b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr auto operator<=>(Vec2i, Vec2i) = default;
};

/// The lengths times the cosine of the angle between.
[[nodiscard]] constexpr float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
/// Positive when `b` is clockwise of `a`.
[[nodiscard]] constexpr float cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
/// The length of the line between two points.
[[nodiscard]] inline float distance(Vec2 a, Vec2 b) { return (b - a).length(); }
/// The vector of length 1 at an angle.
[[nodiscard]] inline Vec2 direction(float radians) {
    const auto [s, c] = sin_cos(radians);
    return {c, s};
}
/// `from` at 0 and `to` at 1, exactly.
[[nodiscard]] constexpr Vec2 mix(Vec2 from, Vec2 to, float amount) {
    return {mix(from.x, to.x, amount), mix(from.y, to.y, amount)};
}
/// `value` moved straight towards `target` by at most `step`.
[[nodiscard]] inline Vec2 approach(Vec2 value, Vec2 target, float step) {
    return distance(value, target) <= step ? target : value + (target - value).normalized() * step;
}

}  // namespace rondo
