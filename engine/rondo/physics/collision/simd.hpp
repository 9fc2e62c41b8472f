#pragma once

#include <array>
#include <cstdint>
#include <cstring>

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#define RONDO_PHYSICS_SSE2
#endif

// The two tests that run for every body, four numbers at a time. Each has a scalar twin that gives the same bits.
#include <rondo/base/prefetch.hpp>

namespace rondo::detail {

/// A proxy in its grid, in eight bytes so that a hundred thousand stay in the cache. Its unit is 1/256 of a cell, and
/// its place wraps round, which is enough to compare neighbours.
struct PackedDisc {
    static constexpr int units_in_a_cell = 256;

    std::uint16_t x;
    std::uint16_t y;
    std::uint32_t index_and_reach;

    [[nodiscard]] std::uint32_t index() const { return index_and_reach >> 8; }
    [[nodiscard]] int reach() const { return static_cast<int>(index_and_reach & 255); }
};

using Float4 = std::array<float, 4>;

/// Bit `i` says whether `disc` overlaps `four[i]`.
[[nodiscard]] inline unsigned touching_discs_scalar(PackedDisc disc, const PackedDisc* four) {
    unsigned bits = 0;
    for (int i = 0; i < 4; ++i) {
        const int dx = static_cast<std::int16_t>(four[i].x - disc.x);
        const int dy = static_cast<std::int16_t>(four[i].y - disc.y);
        const auto squared = static_cast<std::int32_t>(static_cast<unsigned>(dx * dx) + static_cast<unsigned>(dy * dy));
        const int reach = four[i].reach() + disc.reach();
        bits |= static_cast<unsigned>(squared < reach * reach) << i;
    }
    return bits;
}

/// Bit `i` says whether float `i` of the four at `numbers` is from `low[i]` to `high[i]`, which NaN is not.
[[nodiscard]] inline unsigned in_range_scalar(const void* numbers, const Float4& low, const Float4& high) {
    Float4 values;
    std::memcpy(values.data(), numbers, sizeof values);
    unsigned bits = 0;
    for (int i = 0; i < 4; ++i) bits |= static_cast<unsigned>(values[i] >= low[i] && values[i] <= high[i]) << i;
    return bits;
}

#ifdef RONDO_PHYSICS_SSE2
[[nodiscard]] inline unsigned touching_discs(PackedDisc disc, const PackedDisc* four) {
    const auto load = [](const PackedDisc* two) {
        return _mm_castsi128_ps(_mm_loadu_si128(reinterpret_cast<const __m128i*>(two)));
    };
    const __m128i places = _mm_castps_si128(_mm_shuffle_ps(load(four), load(four + 2), 0x88));
    const __m128i tags = _mm_castps_si128(_mm_shuffle_ps(load(four), load(four + 2), 0xdd));
    const __m128i offsets = _mm_sub_epi16(places, _mm_set1_epi32(static_cast<int>(disc.x | unsigned{disc.y} << 16)));
    const __m128i reaches = _mm_add_epi32(_mm_and_si128(tags, _mm_set1_epi32(255)), _mm_set1_epi32(disc.reach()));
    const __m128i inside = _mm_cmplt_epi32(_mm_madd_epi16(offsets, offsets), _mm_madd_epi16(reaches, reaches));
    return static_cast<unsigned>(_mm_movemask_ps(_mm_castsi128_ps(inside)));
}

[[nodiscard]] inline unsigned in_range(const void* numbers, const Float4& low, const Float4& high) {
    const __m128 values = _mm_loadu_ps(static_cast<const float*>(numbers));
    const __m128 above = _mm_cmpge_ps(values, _mm_loadu_ps(low.data()));
    return static_cast<unsigned>(_mm_movemask_ps(_mm_and_ps(above, _mm_cmple_ps(values, _mm_loadu_ps(high.data())))));
}
#else
[[nodiscard]] inline unsigned touching_discs(PackedDisc disc, const PackedDisc* four) {
    return touching_discs_scalar(disc, four);
}

[[nodiscard]] inline unsigned in_range(const void* numbers, const Float4& low, const Float4& high) {
    return in_range_scalar(numbers, low, high);
}
#endif

/// Asks for what comes a little after `item` in its array: the processor's own guesses stop at the end of each page.
inline void prefetch_after(const void* item) { prefetch(item, 1536); }

}  // namespace rondo::detail
