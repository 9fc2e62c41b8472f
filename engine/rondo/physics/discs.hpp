#pragma once

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#define RONDO_PHYSICS_SSE2
#endif

namespace rondo::detail {

/// Bit `i` says whether the disc at (`x`, `y`) touches disc `i` of the four in the arrays.
[[nodiscard]] inline unsigned touching_discs_scalar(float x, float y, float radius, const float* xs, const float* ys,
                                                    const float* radii) {
    unsigned bits = 0;
    for (int i = 0; i < 4; ++i) {
        const float dx = xs[i] - x;
        const float dy = ys[i] - y;
        const float reach = radii[i] + radius;
        bits |= static_cast<unsigned>(dx * dx + dy * dy <= reach * reach) << i;
    }
    return bits;
}

/// The same bits, from vector instructions where there are some.
[[nodiscard]] inline unsigned touching_discs(float x, float y, float radius, const float* xs, const float* ys,
                                             const float* radii) {
#ifdef RONDO_PHYSICS_SSE2
    const __m128 dx = _mm_sub_ps(_mm_loadu_ps(xs), _mm_set1_ps(x));
    const __m128 dy = _mm_sub_ps(_mm_loadu_ps(ys), _mm_set1_ps(y));
    const __m128 reach = _mm_add_ps(_mm_loadu_ps(radii), _mm_set1_ps(radius));
    const __m128 squared = _mm_add_ps(_mm_mul_ps(dx, dx), _mm_mul_ps(dy, dy));
    return static_cast<unsigned>(_mm_movemask_ps(_mm_cmple_ps(squared, _mm_mul_ps(reach, reach))));
#else
    return touching_discs_scalar(x, y, radius, xs, ys, radii);
#endif
}

/// Asks for memory that is about to be read. It changes no result.
inline void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
    __builtin_prefetch(address);
#elif defined(RONDO_PHYSICS_SSE2)
    _mm_prefetch(static_cast<const char*>(address), _MM_HINT_T0);
#endif
}

}  // namespace rondo::detail
