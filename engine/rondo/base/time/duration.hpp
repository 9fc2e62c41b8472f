#pragma once

#include <compare>
#include <cstdint>

#include <rondo/base/error.hpp>

namespace rondo {

/// A length of time, in whole flicks, so that sums never drift. Write `120_ms`, `5_s` or `seconds(x)`.
struct Duration {
    /// Flicks a second. Milliseconds, 44.1 and 48 kHz samples and the usual frame rates all divide it.
    static constexpr std::int64_t per_second = 705'600'000;

    std::int64_t flicks = 0;

    /// The length in seconds, rounded to a float.
    [[nodiscard]] constexpr float seconds() const {
        return static_cast<float>(static_cast<double>(flicks) / per_second);
    }

    /// The nearest duration to a number of flicks. Lengths past two centuries are clamped, and NaN gives zero.
    [[nodiscard]] static constexpr Duration nearest(double flicks) {
        constexpr double most = 0x1p62;
        if (flicks >= 0) return {static_cast<std::int64_t>(flicks < most ? flicks + 0.5 : most)};
        if (flicks < 0) return {static_cast<std::int64_t>(flicks > -most ? flicks - 0.5 : -most)};
        return {};
    }

    /// Reads `1.5s` or `300ms`, as a data file gives a duration.
    [[nodiscard]] static Expected<Duration> from_text(std::string_view text);

    friend constexpr Duration operator+(Duration a, Duration b) { return {a.flicks + b.flicks}; }
    friend constexpr Duration operator-(Duration a, Duration b) { return {a.flicks - b.flicks}; }
    friend constexpr Duration operator%(Duration a, Duration b) { return {a.flicks % b.flicks}; }
    friend constexpr Duration operator*(Duration a, double k) { return nearest(static_cast<double>(a.flicks) * k); }
    friend constexpr Duration operator*(double k, Duration a) { return a * k; }
    friend constexpr Duration operator/(Duration a, double k) { return nearest(static_cast<double>(a.flicks) / k); }
    /// How many times `b` goes into `a`, with the fraction.
    friend constexpr float operator/(Duration a, Duration b) {
        return static_cast<float>(static_cast<double>(a.flicks) / static_cast<double>(b.flicks));
    }
    constexpr Duration& operator+=(Duration other) { return *this = *this + other; }
    constexpr Duration& operator-=(Duration other) { return *this = *this - other; }
    friend constexpr auto operator<=>(Duration, Duration) = default;
};

/// A duration from a number of seconds.
[[nodiscard]] constexpr Duration seconds(double count) { return Duration::nearest(count * Duration::per_second); }

inline namespace literals {
/// Seconds: `5_s`.
consteval Duration operator""_s(unsigned long long count) { return seconds(static_cast<double>(count)); }
/// Seconds: `0.125_s`.
consteval Duration operator""_s(long double count) { return seconds(static_cast<double>(count)); }
/// Milliseconds: `120_ms`.
consteval Duration operator""_ms(unsigned long long count) { return seconds(static_cast<double>(count) / 1000); }
/// Milliseconds: `16.4_ms`.
consteval Duration operator""_ms(long double count) { return seconds(static_cast<double>(count) / 1000); }
}  // namespace literals

}  // namespace rondo
