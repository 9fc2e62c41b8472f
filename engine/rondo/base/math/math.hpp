#pragma once

#include <cmath>

#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "Fast maths makes a game differ between machines, which breaks replays. Remove -ffast-math, -Ofast or /fp:fast."
#endif

namespace rondo {

/// Maths that gives the same bits on every machine: it is built from + - * / and sqrt alone. Each result is within
/// one unit in the last place. Write `math::sin` where `using namespace std` makes plain `sin` ambiguous.
inline namespace math {

inline constexpr float pi = 3.14159265358979323846f;  ///< Half a turn, in radians.
inline constexpr float tau = 2 * pi;                  ///< A whole turn, in radians.

/// A sine and a cosine of one angle.
struct SinCos {
    float sin = 0;
    float cos = 1;
};

/// Both for the price of one. Accurate up to a million radians; beyond, still repeatable and within [-1, 1].
[[nodiscard]] SinCos sin_cos(float radians);
[[nodiscard]] float sin(float radians);       ///< See `sin_cos` for its range.
[[nodiscard]] float cos(float radians);       ///< See `sin_cos` for its range.
[[nodiscard]] float tan(float radians);       ///< See `sin_cos` for its range.
[[nodiscard]] float asin(float x);            ///< In [-pi/2, pi/2]. `x` is clamped to [-1, 1], so never NaN.
[[nodiscard]] float acos(float x);            ///< In [0, pi]. `x` is clamped to [-1, 1], so never NaN.
[[nodiscard]] float atan(float x);            ///< In [-pi/2, pi/2].
[[nodiscard]] float atan2(float y, float x);  ///< In [-pi, pi]; 0 at the origin.
[[nodiscard]] float exp(float x);             ///< e to the power of `x`.
[[nodiscard]] float log(float x);             ///< The natural logarithm.
[[nodiscard]] float pow(float x, float y);    ///< NaN if `x` is negative and `y` is not whole.

/// The same direction, in [-pi, pi].
[[nodiscard]] float wrap_angle(float radians);

/// `from` at 0 and `to` at 1, exactly; goes on beyond both.
[[nodiscard]] constexpr float mix(float from, float to, float amount) {
    return amount == 1 ? to : from + (to - from) * amount;
}

/// `value` moved towards `target` by at most `step`.
[[nodiscard]] constexpr float approach(float value, float target, float step) {
    if (value < target) return value + step < target ? value + step : target;
    return value - step > target ? value - step : target;
}

/// `value` held between `low` and `high`.
[[nodiscard]] constexpr float clamped(float value, float low, float high) {
    return value < low ? low : value > high ? high : value;
}

/// A direction in radians, clockwise from +x, that blends and tweens the short way round.
struct Angle {
    float radians = 0;

    constexpr operator float() const { return radians; }  ///< So it can be passed wherever radians are.
};

/// Turns from `from` to `to` the short way round.
[[nodiscard]] inline Angle mix(Angle from, Angle to, float amount) {
    return amount == 1 ? to : Angle{from.radians + wrap_angle(to.radians - from.radians) * amount};
}

}  // namespace math

inline namespace literals {
/// Degrees as radians: `90_deg`.
consteval float operator""_deg(unsigned long long degrees) {
    return static_cast<float>(static_cast<double>(degrees) * (3.14159265358979323846 / 180));
}
/// Degrees as radians: `22.5_deg`.
consteval float operator""_deg(long double degrees) {
    return static_cast<float>(static_cast<double>(degrees) * (3.14159265358979323846 / 180));
}
}  // namespace literals

}  // namespace rondo
