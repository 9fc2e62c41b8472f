// The vector types and operations for a width of RONDO_LANES. The operators are the compiler's own, and take a scalar
// on either side. A comparison gives a `Mask`: use it only with `?:`, `&`, `|`, `!` and `bits_of`. Keep vectors in
// locals, and out of templates that are not among the kernels, such as `std::array` and `std::min`.

inline constexpr int width = RONDO_LANES;

#if RONDO_LANES == 1
using Floats = float;
using Ints = std::int32_t;
using Mask = int;
#else
using Floats [[gnu::vector_size(4 * RONDO_LANES)]] = float;
using Ints [[gnu::vector_size(4 * RONDO_LANES)]] = std::int32_t;
using Mask = Ints;
#endif

inline Floats splat(float value) { return value - Floats{}; }
/// Memory need not be aligned, but is faster when it is.
inline Floats load(const float* from) {
    Floats value;
    std::memcpy(&value, from, sizeof value);
    return value;
}
inline Ints load(const std::uint32_t* from) {
    Ints value;
    std::memcpy(&value, from, sizeof value);
    return value;
}
inline void store(float* to, Floats value) { std::memcpy(to, &value, sizeof value); }
inline void store(std::uint32_t* to, Ints value) { std::memcpy(to, &value, sizeof value); }
inline Ints as_ints(Floats value) { return __builtin_bit_cast(Ints, value); }
inline Floats as_floats(Ints value) { return __builtin_bit_cast(Floats, value); }

inline Floats absolute(Floats value) { return as_floats(as_ints(value) & 0x7fffffff); }

// `lesser` and `greater` give `b` if the two are equal, or either is NaN. `bits_of` gives a bit for each lane.
#if RONDO_LANES == 16
inline Floats lesser(Floats a, Floats b) { return _mm512_maskz_min_ps(0xffff, a, b); }
inline Floats greater(Floats a, Floats b) { return _mm512_maskz_max_ps(0xffff, a, b); }
inline Floats square_root(Floats value) { return _mm512_maskz_sqrt_ps(0xffff, value); }
inline unsigned bits_of(Mask mask) { return _mm512_movepi32_mask(__builtin_bit_cast(__m512i, mask)); }
#elif RONDO_LANES == 8
inline Floats lesser(Floats a, Floats b) { return _mm256_min_ps(a, b); }
inline Floats greater(Floats a, Floats b) { return _mm256_max_ps(a, b); }
inline Floats square_root(Floats value) { return _mm256_sqrt_ps(value); }
inline unsigned bits_of(Mask mask) { return _mm256_movemask_ps(as_floats(mask)); }
#elif RONDO_LANES == 4 && defined(__x86_64__)
inline Floats lesser(Floats a, Floats b) { return _mm_min_ps(a, b); }
inline Floats greater(Floats a, Floats b) { return _mm_max_ps(a, b); }
inline Floats square_root(Floats value) { return _mm_sqrt_ps(value); }
inline unsigned bits_of(Mask mask) { return _mm_movemask_ps(as_floats(mask)); }
#else
inline Floats lesser(Floats a, Floats b) { return a < b ? a : b; }
inline Floats greater(Floats a, Floats b) { return a > b ? a : b; }
#if RONDO_LANES == 4
inline Floats square_root(Floats value) { return vsqrtq_f32(value); }
inline unsigned bits_of(Mask mask) { return vaddvq_s32(mask & Ints{1, 2, 4, 8}); }
#else
inline Floats square_root(Floats value) { return std::sqrt(value); }
inline unsigned bits_of(Mask mask) { return mask != 0; }
#endif
#endif

/// A record of four floats for each lane, such as a body's velocity and spin.
struct Quads {
    Floats x;
    Floats y;
    Floats z;
    Floats w;
};

// `gather` reads the 16 bytes at `records + index[lane]` for each lane, and `scatter` writes them. Of lanes that have
// the same index, any one may be the last to write. `gather_rows` and `scatter_rows` leave the records whole within the
// vectors, which is enough for sums and costs less. `transposed` turns either form into the other, and `spread` gives
// rows in which all of a lane's record is that lane's value.
#if RONDO_LANES == 1
inline Quads transposed(const Quads& rows) { return rows; }
inline Quads spread(Floats value) { return {value, value, value, value}; }
inline Quads gather_rows(const auto* records, const auto* index) {
    Quads value;
    std::memcpy(&value, static_cast<const void*>(records + *index), sizeof value);
    return value;
}
inline void scatter_rows(auto* records, const auto* index, const Quads& value) {
    std::memcpy(static_cast<void*>(records + *index), &value, sizeof value);
}
#else
// The same shuffle in each group of four lanes. In each group, 0 to 3 are lanes of `a`, and 4 to 7 of `b`.
template <int I, int J, int K, int L>
inline Floats shuffle_fours(Floats a, Floats b) {
    constexpr int i = I % 4 + I / 4 * width;
    constexpr int j = J % 4 + J / 4 * width;
    constexpr int k = K % 4 + K / 4 * width;
    constexpr int l = L % 4 + L / 4 * width;
#if RONDO_LANES == 4
    return __builtin_shufflevector(a, b, i, j, k, l);
#elif RONDO_LANES == 8
    return __builtin_shufflevector(a, b, i, j, k, l, i + 4, j + 4, k + 4, l + 4);
#else
    return __builtin_shufflevector(a, b, i, j, k, l, i + 4, j + 4, k + 4, l + 4, i + 8, j + 8, k + 8, l + 8, i + 12,
                                   j + 12, k + 12, l + 12);
#endif
}

[[gnu::always_inline]] inline Quads transposed(const Quads& rows) {
    const Floats a = shuffle_fours<0, 4, 1, 5>(rows.x, rows.y);
    const Floats b = shuffle_fours<2, 6, 3, 7>(rows.x, rows.y);
    const Floats c = shuffle_fours<0, 4, 1, 5>(rows.z, rows.w);
    const Floats d = shuffle_fours<2, 6, 3, 7>(rows.z, rows.w);
    return {shuffle_fours<0, 1, 4, 5>(a, c), shuffle_fours<2, 3, 6, 7>(a, c), shuffle_fours<0, 1, 4, 5>(b, d),
            shuffle_fours<2, 3, 6, 7>(b, d)};
}

[[gnu::always_inline]] inline Quads spread(Floats value) {
    return {shuffle_fours<0, 0, 0, 0>(value, value), shuffle_fours<1, 1, 1, 1>(value, value),
            shuffle_fours<2, 2, 2, 2>(value, value), shuffle_fours<3, 3, 3, 3>(value, value)};
}

// Every fourth record. Plain loads are faster than the gather instructions on most processors.
[[gnu::always_inline]] inline Floats load_fourths(const auto* records, const auto* index) {
    const auto* const first = reinterpret_cast<const float*>(records + index[0]);
#if RONDO_LANES == 4
    return load(first);
#elif RONDO_LANES == 8
    return _mm256_loadu2_m128(reinterpret_cast<const float*>(records + index[4]), first);
#else
    __m512 all = _mm512_maskz_broadcast_f32x4(0xffff, _mm_loadu_ps(first));
    all = _mm512_mask_broadcast_f32x4(all, 0x00f0, _mm_loadu_ps(reinterpret_cast<const float*>(records + index[4])));
    all = _mm512_mask_broadcast_f32x4(all, 0x0f00, _mm_loadu_ps(reinterpret_cast<const float*>(records + index[8])));
    return _mm512_mask_broadcast_f32x4(all, 0xf000, _mm_loadu_ps(reinterpret_cast<const float*>(records + index[12])));
#endif
}

[[gnu::always_inline]] inline void store_fourths(auto* records, const auto* index, Floats all) {
    auto* const first = reinterpret_cast<float*>(records + index[0]);
#if RONDO_LANES == 4
    store(first, all);
#else
    _mm_storeu_ps(first, __builtin_shufflevector(all, all, 0, 1, 2, 3));
    _mm_storeu_ps(reinterpret_cast<float*>(records + index[4]), __builtin_shufflevector(all, all, 4, 5, 6, 7));
#endif
#if RONDO_LANES == 16
    _mm_storeu_ps(reinterpret_cast<float*>(records + index[8]), __builtin_shufflevector(all, all, 8, 9, 10, 11));
    _mm_storeu_ps(reinterpret_cast<float*>(records + index[12]), __builtin_shufflevector(all, all, 12, 13, 14, 15));
#endif
}

[[gnu::always_inline]] inline Quads gather_rows(const auto* records, const auto* index) {
    return {load_fourths(records, index), load_fourths(records, index + 1), load_fourths(records, index + 2),
            load_fourths(records, index + 3)};
}
[[gnu::always_inline]] inline void scatter_rows(auto* records, const auto* index, const Quads& rows) {
    store_fourths(records, index, rows.x);
    store_fourths(records, index + 1, rows.y);
    store_fourths(records, index + 2, rows.z);
    store_fourths(records, index + 3, rows.w);
}
#endif

[[gnu::always_inline]] inline Quads gather(const auto* records, const auto* index) {
    return transposed(gather_rows(records, index));
}
[[gnu::always_inline]] inline void scatter(auto* records, const auto* index, const Quads& value) {
    scatter_rows(records, index, transposed(value));
}

/// Writes the lanes that have a bit side by side, and says how many they are. It may write a whole vector.
inline std::uint32_t store_chosen(std::uint32_t* to, Ints values, unsigned bits) {
#if RONDO_LANES == 16
    _mm512_storeu_si512(to,
                        _mm512_maskz_compress_epi32(static_cast<__mmask16>(bits), __builtin_bit_cast(__m512i, values)));
    return __builtin_popcount(bits);
#elif RONDO_LANES == 8
    const auto order = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(static_cast<long long>(chosen_lanes[bits])));
    store(to, __builtin_bit_cast(Ints, _mm256_permutevar8x32_epi32(__builtin_bit_cast(__m256i, values), order)));
    return __builtin_popcount(bits);
#else
    std::uint32_t lanes[width];
    store(lanes, values);
    std::uint32_t count = 0;
    for (int lane = 0; lane < width; ++lane) {
        to[count] = lanes[lane];
        count += bits >> lane & 1;
    }
    return count;
#endif
}
