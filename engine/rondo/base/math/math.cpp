// Each function reduces its argument and sums a Taylor series in doubles, then rounds once to float. The series are
// cut where their error is under 1e-10, far below a float's 6e-8.

#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <numbers>

#include <rondo/base/math/math.hpp>

namespace rondo {
namespace {

constexpr double half_pi = std::numbers::pi / 2;
constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
constexpr float infinity = std::numeric_limits<float>::infinity();

// The first N coefficients of a series.
template <std::size_t N, class Term>
consteval std::array<double, N> series(Term term) {
    std::array<double, N> coefficients{};
    for (std::size_t n = 0; n < N; ++n) coefficients[n] = term(static_cast<int>(n));
    return coefficients;
}

constexpr double factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }
constexpr double alternating(int n) { return n % 2 == 0 ? 1 : -1; }

constexpr auto sin_series = series<6>([](int n) { return alternating(n) / factorial(2 * n + 1); });
constexpr auto cos_series = series<7>([](int n) { return alternating(n) / factorial(2 * n); });
constexpr auto atan_series = series<12>([](int n) { return alternating(n) / (2 * n + 1); });
constexpr auto exp_series = series<11>([](int n) { return 1 / factorial(n); });
constexpr auto log_series = series<9>([](int n) { return 2.0 / (2 * n + 1); });

template <std::size_t N>
double sum(const std::array<double, N>& coefficients, double x) {
    double total = coefficients[N - 1];
    for (std::size_t n = N - 1; n-- > 0;) total = total * x + coefficients[n];
    return total;
}

// The nearest whole number to |x| < 2^51: adding 1.5 * 2^52 pushes the fraction out of the mantissa.
double nearest(double x) {
    constexpr double shift = 0x1.8p52;
    return (x + shift) - shift;
}

// x less `quarters` quarter turns. The head of pi/2 has 33 bits, so its product is exact up to 2^20 quarters.
double less_quarters(double x, double quarters) {
    constexpr double head = 0x1.921fb544p0;
    constexpr double tail = 0x1.0b4611a626331p-34;
    return (x - quarters * head) - quarters * tail;
}

// Beyond this, neighbouring floats are many turns apart and say nothing of a direction.
constexpr float largest_angle = 0x1p40f;

struct WideSinCos {
    double sin;
    double cos;
};

WideSinCos wide_sin_cos(float radians) {
    if (!std::isfinite(radians)) return {not_a_number, not_a_number};
    if (std::abs(radians) > largest_angle) return {0, 1};
    const double quarters = nearest(radians * (1 / half_pi));
    const double x = less_quarters(radians, quarters);
    const double s = x * sum(sin_series, x * x);
    const double c = sum(cos_series, x * x);
    switch (static_cast<std::int64_t>(quarters) & 3) {
        case 0:
            return {s, c};
        case 1:
            return {c, -s};
        case 2:
            return {-s, -c};
        default:
            return {-c, s};
    }
}

double wide_atan2(double y, double x) {
    if (std::isnan(x) || std::isnan(y)) return not_a_number;
    const double up = std::abs(y);
    const double across = std::abs(x);
    if (up == 0 && across == 0) return 0;

    double slope = up == across ? 1 : up < across ? up / across : across / up;
    double angle = 0;
    if (slope > std::numbers::sqrt2 - 1) {
        angle = half_pi / 2;
        slope = (slope - 1) / (slope + 1);
    }
    angle += slope * sum(atan_series, slope * slope);
    if (up > across) angle = half_pi - angle;
    if (x < 0) angle = std::numbers::pi - angle;
    return y < 0 ? -angle : angle;
}

float narrow_exp(double x) {
    if (std::isnan(x)) return not_a_number;
    if (x > 89) return infinity;
    if (x < -105) return 0;
    const double twos = nearest(x * std::numbers::log2e);
    const auto scale = std::bit_cast<double>(static_cast<std::uint64_t>(twos + 1023) << 52);
    return static_cast<float>(sum(exp_series, x - twos * std::numbers::ln2) * scale);
}

double wide_log(float x) {
    if (x == 0) return -std::numeric_limits<double>::infinity();
    if (!(x > 0)) return not_a_number;
    if (x == infinity) return x;
    const auto bits = std::bit_cast<std::uint64_t>(static_cast<double>(x));
    auto twos = static_cast<double>(static_cast<int>(bits >> 52) - 1023);
    auto mantissa = std::bit_cast<double>((bits & 0x000F'FFFF'FFFF'FFFFULL) | 0x3FF0'0000'0000'0000ULL);
    if (mantissa > std::numbers::sqrt2) {
        mantissa /= 2;
        twos += 1;
    }
    const double s = (mantissa - 1) / (mantissa + 1);
    return twos * std::numbers::ln2 + s * sum(log_series, s * s);
}

double other_leg(double leg) { return std::sqrt((1 - leg) * (1 + leg)); }

}  // namespace

SinCos math::sin_cos(float radians) {
    const auto [s, c] = wide_sin_cos(radians);
    return {static_cast<float>(s), static_cast<float>(c)};
}

float math::sin(float radians) { return sin_cos(radians).sin; }
float math::cos(float radians) { return sin_cos(radians).cos; }

float math::tan(float radians) {
    const auto [s, c] = wide_sin_cos(radians);
    return static_cast<float>(s / c);
}

float math::asin(float x) {
    x = clamped(x, -1, 1);
    return static_cast<float>(wide_atan2(x, other_leg(x)));
}

float math::acos(float x) {
    x = clamped(x, -1, 1);
    return static_cast<float>(wide_atan2(other_leg(x), x));
}

float math::atan(float x) { return atan2(x, 1); }
float math::atan2(float y, float x) { return static_cast<float>(wide_atan2(y, x)); }
float math::exp(float x) { return narrow_exp(x); }
float math::log(float x) { return static_cast<float>(wide_log(x)); }

float math::pow(float x, float y) {
    if (y == 0 || x == 1) return 1;
    if (!(x < 0)) return narrow_exp(y * wide_log(x));
    if (std::abs(y) >= 0x1p24f) return pow(-x, y);  // every float this large is even
    if (nearest(y) != y) return not_a_number;
    return static_cast<std::int32_t>(y) % 2 == 0 ? pow(-x, y) : -pow(-x, y);
}

float math::wrap_angle(float radians) {
    if (!std::isfinite(radians)) return not_a_number;
    if (std::abs(radians) <= pi) return radians;
    if (std::abs(radians) > largest_angle) return 0;
    const double wrapped = less_quarters(radians, 4 * nearest(radians * (1 / (4 * half_pi))));
    return clamped(static_cast<float>(wrapped), -pi, pi);
}

}  // namespace rondo
