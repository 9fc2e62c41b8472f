#pragma once

#include <array>
#include <cstdint>
#include <cstring>

#include <rondo/base/vec2.hpp>

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#define RONDO_PHYSICS_SSE2
#endif

// The two tests that run for every body, four numbers at a time. Each has a scalar twin that gives the same bits.
namespace rondo::detail {

/// A proxy in its grid.
struct Disc {
    Vec2 center;
    float reach;
    std::uint32_t index;
    std::uint32_t bucket;
};

using Lanes = std::array<float, 4>;

/// Bit `i` says whether `disc` touches `four[i]`.
[[nodiscard]] inline unsigned touching_discs_scalar(const Disc& disc, const Disc* four) {
    unsigned bits = 0;
    for (int i = 0; i < 4; ++i) {
        const float reach = four[i].reach + disc.reach;
        bits |= static_cast<unsigned>((four[i].center - disc.center).length_squared() <= reach * reach) << i;
    }
    return bits;
}

/// Bit `i` says whether float `i` of the four at `numbers` is from `low[i]` to `high[i]`, which NaN is not.
[[nodiscard]] inline unsigned in_range_scalar(const void* numbers, const Lanes& low, const Lanes& high) {
    Lanes values;
    std::memcpy(values.data(), numbers, sizeof values);
    unsigned bits = 0;
    for (int i = 0; i < 4; ++i) bits |= static_cast<unsigned>(values[i] >= low[i] && values[i] <= high[i]) << i;
    return bits;
}

#ifdef RONDO_PHYSICS_SSE2
[[nodiscard]] inline unsigned touching_discs(const Disc& disc, const Disc* four) {
    const auto load = [&](int i) { return _mm_loadu_ps(&four[i].center.x); };
    const __m128 first_centers = _mm_unpacklo_ps(load(0), load(1));
    const __m128 last_centers = _mm_unpacklo_ps(load(2), load(3));
    const __m128 reaches = _mm_movelh_ps(_mm_unpackhi_ps(load(0), load(1)), _mm_unpackhi_ps(load(2), load(3)));
    const __m128 dx = _mm_sub_ps(_mm_movelh_ps(first_centers, last_centers), _mm_set1_ps(disc.center.x));
    const __m128 dy = _mm_sub_ps(_mm_movehl_ps(last_centers, first_centers), _mm_set1_ps(disc.center.y));
    const __m128 reach = _mm_add_ps(reaches, _mm_set1_ps(disc.reach));
    const __m128 squared = _mm_add_ps(_mm_mul_ps(dx, dx), _mm_mul_ps(dy, dy));
    return static_cast<unsigned>(_mm_movemask_ps(_mm_cmple_ps(squared, _mm_mul_ps(reach, reach))));
}

[[nodiscard]] inline unsigned in_range(const void* numbers, const Lanes& low, const Lanes& high) {
    const __m128 values = _mm_loadu_ps(static_cast<const float*>(numbers));
    const __m128 above = _mm_cmpge_ps(values, _mm_loadu_ps(low.data()));
    return static_cast<unsigned>(_mm_movemask_ps(_mm_and_ps(above, _mm_cmple_ps(values, _mm_loadu_ps(high.data())))));
}
#else
[[nodiscard]] inline unsigned touching_discs(const Disc& disc, const Disc* four) {
    return touching_discs_scalar(disc, four);
}

[[nodiscard]] inline unsigned in_range(const void* numbers, const Lanes& low, const Lanes& high) {
    return in_range_scalar(numbers, low, high);
}
#endif

/// Asks for memory that is about to be used. It changes no result.
inline void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
    __builtin_prefetch(address);
#elif defined(RONDO_PHYSICS_SSE2)
    _mm_prefetch(static_cast<const char*>(address), _MM_HINT_T0);
#endif
}

}  // namespace rondo::detail
