#pragma once

#include <cstdint>
#include <cstring>

// The resampler's few operations at each width of vector. GCC's and Clang's vector types become SSE2, AVX2, NEON or
// wasm SIMD, and anything else takes a number at a time. The parts are inlined so that they take on the instruction set
// of their caller, and pass vectors by reference because the wide ones have no calling convention outside it.
#if defined(__GNUC__)
#define RONDO_INLINE [[gnu::always_inline]] inline
#define RONDO_UNROLL _Pragma("GCC unroll 8")
#else
#define RONDO_INLINE inline
#define RONDO_UNROLL
#endif

#if defined(__GNUC__) && defined(__x86_64__)
#include <immintrin.h>
#define RONDO_FOUR_LANES
#define RONDO_EIGHT_LANES
#elif defined(__GNUC__) && defined(__aarch64__)
#include <arm_neon.h>
#define RONDO_FOUR_LANES
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#define RONDO_FOUR_LANES
#endif

namespace rondo::audio {

/// The outputs that are filtered side by side, so that no addition waits for the one before.
inline constexpr int batch = 4;

/// Reads a vector from any address.
template <class Vector, class Number>
RONDO_INLINE void load(Vector& vector, const Number* from) {
    std::memcpy(&vector, from, sizeof vector);
}

/// Writes a vector to any address.
template <class Vector, class Number>
RONDO_INLINE void store(Number* to, const Vector& vector) {
    std::memcpy(to, &vector, sizeof vector);
}

/// A number at a time. It says what the wider ones do, and they give the same bits.
struct OneLane {
    static constexpr int width = 1;
    using Floats = float;
    using Words = std::int32_t;
    using Shorts = std::int16_t;

    /// Each lane's own number.
    RONDO_INLINE static void count(Floats& lanes) { lanes = 0; }
    /// A cast of each lane.
    template <class From, class To>
    RONDO_INLINE static void convert(const From& from, To& to) {
        to = static_cast<To>(from);
    }
    /// Adds two products to each lane.
    RONDO_INLINE static void add_products(const std::int16_t* a, const std::int16_t* b, Words& sums) {
        sums += a[0] * b[0] + a[1] * b[1];
    }
    /// For each output of a batch, totals its eight sums in `from` and in `to`, and goes a fraction of the way between.
    /// The fraction has 32 bits, and grows by `step` from each output to the next.
    RONDO_INLINE static void blend(const Words (&from)[8][batch], const Words (&to)[8][batch], std::uint32_t fraction,
                                   std::uint32_t step, float* out) {
        for (int i = 0; i < batch; ++i, fraction += step) {
            const auto total = [i](const Words(&sums)[8][batch]) {
                const auto at = [&](int lane) { return static_cast<float>(sums[lane][i]); };
                return ((at(0) + at(1)) + (at(2) + at(3))) + ((at(4) + at(5)) + (at(6) + at(7)));
            };
            const float start = total(from);
            out[i] = start + (total(to) - start) * (static_cast<float>(fraction >> 8) * 0x1p-24f);
        }
    }
};

#if defined(RONDO_FOUR_LANES)
/// SSE2, NEON or wasm SIMD.
struct FourLanes {
    static constexpr int width = 4;
    using Floats [[gnu::vector_size(16)]] = float;
    using Words [[gnu::vector_size(16)]] = std::int32_t;
    using Unsigned [[gnu::vector_size(16)]] = std::uint32_t;
    using Shorts [[gnu::vector_size(8)]] = std::int16_t;

    RONDO_INLINE static void count(Floats& lanes) { lanes = Floats{0, 1, 2, 3}; }
    template <class From, class To>
    RONDO_INLINE static void convert(const From& from, To& to) {
        to = __builtin_convertvector(from, To);
    }
    RONDO_INLINE static void add_products(const std::int16_t* a, const std::int16_t* b, Words& sums) {
#if defined(__x86_64__)
        sums += reinterpret_cast<Words>(_mm_madd_epi16(_mm_loadu_si128(reinterpret_cast<const __m128i_u*>(a)),
                                                       _mm_loadu_si128(reinterpret_cast<const __m128i_u*>(b))));
#elif defined(__aarch64__)
        const int16x8_t x = vld1q_s16(a);
        const int16x8_t y = vld1q_s16(b);
        sums += reinterpret_cast<Words>(vpaddq_s32(vmull_s16(vget_low_s16(x), vget_low_s16(y)), vmull_high_s16(x, y)));
#else
        sums += reinterpret_cast<Words>(wasm_i32x4_dot_i16x8(wasm_v128_load(a), wasm_v128_load(b)));
#endif
    }
    RONDO_INLINE static Floats add_neighbours(const Floats& a, const Floats& b) {
        return __builtin_shufflevector(a, b, 0, 2, 4, 6) + __builtin_shufflevector(a, b, 1, 3, 5, 7);
    }
    RONDO_INLINE static Floats total(const Words (&sums)[batch]) {
        Floats at[batch];
        RONDO_UNROLL
        for (int i = 0; i < batch; ++i) convert(sums[i], at[i]);
        return add_neighbours(add_neighbours(at[0], at[1]), add_neighbours(at[2], at[3]));
    }
    RONDO_INLINE static void blend_totals(const Floats& from, const Floats& to, std::uint32_t fraction,
                                          std::uint32_t step, float* out) {
        Floats way;
        convert(reinterpret_cast<Words>((fraction + Unsigned{0, step, 2 * step, 3 * step}) >> 8), way);
        const Floats blended = from + (to - from) * (way * 0x1p-24f);
        store(out, blended);
    }
    RONDO_INLINE static void blend(const Words (&from)[2][batch], const Words (&to)[2][batch], std::uint32_t fraction,
                                   std::uint32_t step, float* out) {
        blend_totals(total(from[0]) + total(from[1]), total(to[0]) + total(to[1]), fraction, step, out);
    }
};
#endif

#if defined(RONDO_EIGHT_LANES)
/// AVX2, for a caller that is compiled for it.
struct EightLanes {
    static constexpr int width = 8;
    using Floats [[gnu::vector_size(32)]] = float;
    using Words [[gnu::vector_size(32)]] = std::int32_t;
    using Shorts [[gnu::vector_size(16)]] = std::int16_t;

    RONDO_INLINE static void count(Floats& lanes) { lanes = Floats{0, 1, 2, 3, 4, 5, 6, 7}; }
    template <class From, class To>
    RONDO_INLINE static void convert(const From& from, To& to) {
        to = __builtin_convertvector(from, To);
    }
    // It cannot be forced inline into the shared loop, which is for any processor, so the loop's caller is flattened.
    [[gnu::target("avx2")]] static void add_products(const std::int16_t* a, const std::int16_t* b, Words& sums) {
        sums += reinterpret_cast<Words>(_mm256_madd_epi16(_mm256_loadu_si256(reinterpret_cast<const __m256i_u*>(a)),
                                                          _mm256_loadu_si256(reinterpret_cast<const __m256i_u*>(b))));
    }
    /// `FourLanes::add_neighbours` in each half.
    RONDO_INLINE static void add_neighbours(const Floats& a, const Floats& b, Floats& sums) {
        sums = __builtin_shufflevector(a, b, 0, 2, 8, 10, 4, 6, 12, 14) +
               __builtin_shufflevector(a, b, 1, 3, 9, 11, 5, 7, 13, 15);
    }
    RONDO_INLINE static FourLanes::Floats total(const Words (&sums)[batch]) {
        Floats at[batch];
        RONDO_UNROLL
        for (int i = 0; i < batch; ++i) convert(sums[i], at[i]);
        add_neighbours(at[0], at[1], at[0]);
        add_neighbours(at[2], at[3], at[2]);
        add_neighbours(at[0], at[2], at[0]);
        return __builtin_shufflevector(at[0], at[0], 0, 1, 2, 3) + __builtin_shufflevector(at[0], at[0], 4, 5, 6, 7);
    }
    RONDO_INLINE static void blend(const Words (&from)[1][batch], const Words (&to)[1][batch], std::uint32_t fraction,
                                   std::uint32_t step, float* out) {
        FourLanes::blend_totals(total(from[0]), total(to[0]), fraction, step, out);
    }
};
#endif

}  // namespace rondo::audio
