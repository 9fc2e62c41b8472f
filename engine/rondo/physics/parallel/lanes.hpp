#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>

// Vector code is written once, in a file of kernels, and each_width.inl compiles it for each width that the target may
// have. Every operation rounds as its scalar twin does, so the width changes no result, provided that the order of the
// work does not depend on it: lay data out in rows of `most_lanes`, and sum along a lane, never across a vector.
#if defined(__GNUC__) && defined(__x86_64__)
#include <immintrin.h>
#define RONDO_MOST_LANES 16
#elif defined(__GNUC__) && defined(__aarch64__)
#include <arm_neon.h>
#define RONDO_MOST_LANES 4
#else
#define RONDO_MOST_LANES 1
#endif

/// The kernel of this name at the width in use: `RONDO_WIDEST(solve_rows)(rows, bodies)`.
#if RONDO_MOST_LANES == 16
#define RONDO_WIDEST(name) (::rondo::detail::widest(lanes1::name, lanes4::name, lanes8::name, lanes16::name))
#elif RONDO_MOST_LANES == 4
#define RONDO_WIDEST(name) (::rondo::detail::widest(lanes1::name, lanes4::name, lanes4::name, lanes4::name))
#else
#define RONDO_WIDEST(name) (lanes1::name)
#endif

namespace rondo::detail {

/// Every width divides this.
inline constexpr int most_lanes = 16;

/// The width in use: 1, 4, 8 or 16 floats.
[[nodiscard]] int lane_count();
/// Keeps the whole process to this width or less, for tests and benchmarks.
void limit_lanes(int most);

/// For each choice among eight lanes, their numbers, a byte each from the lowest.
inline constexpr auto chosen_lanes = [] {
    std::array<std::uint64_t, 256> table{};
    for (unsigned bits = 1; bits < 256; ++bits) table[bits] = table[bits & (bits - 1)] << 8 | std::countr_zero(bits);
    return table;
}();

template <class Kernel>
[[nodiscard]] Kernel widest(Kernel one, Kernel four, Kernel eight, Kernel sixteen) {
    const int count = lane_count();
    return count == 16 ? sixteen : count == 8 ? eight : count == 4 ? four : one;
}

}  // namespace rondo::detail
