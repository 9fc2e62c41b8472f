#include <cstring>

#include <rondo/audio/mixer/resample.hpp>

// One loop serves every width. GCC's and Clang's vector types become SSE2, AVX2, NEON or wasm SIMD, and other compilers
// take a frame at a time. The parts are forced inline so that they take on the instruction set of their caller, and
// pass vectors by reference because the wide ones have no calling convention outside it.
#if defined(__GNUC__)
#define RONDO_INLINE [[gnu::always_inline]] inline
#else
#define RONDO_INLINE inline
#endif

namespace rondo::audio {
namespace {

/// Where the next frame is read.
struct Cursor {
    const std::int16_t* samples;
    std::uint64_t position;
    std::uint64_t step;

    /// Copies the four frames that the next output needs.
    template <int Channels>
    RONDO_INLINE void take(void* taps) {
        std::memcpy(taps, samples + (position >> fraction_bits) * Channels, sizeof(std::int16_t) * 4 * Channels);
        position += step;
    }
};

// Each width has `read`, which fills 32-bit words with pairs of samples, a lane for each output frame: two words hold
// the four taps of a mono sound, and four words the left and right of each tap of a stereo one.

struct OneLane {
    static constexpr int width = 1;
    using Floats = float;
    using Words = std::uint32_t;

    RONDO_INLINE static void count(Words& lanes) { lanes = 0; }
    RONDO_INLINE static void to_floats(const Words& words, Floats& floats) {
        floats = static_cast<float>(static_cast<std::int32_t>(words));
    }
    RONDO_INLINE static void read(Cursor& cursor, Words (&words)[2]) { cursor.take<1>(words); }
    RONDO_INLINE static void read(Cursor& cursor, Words (&words)[4]) { cursor.take<2>(words); }
};

#if defined(__GNUC__)
/// Turns a row for each frame into a row for each tap.
template <class Lanes, class Words>
RONDO_INLINE void transpose(const Words (&rows)[4], Words (&words)[4]) {
    Words half[4];
    Lanes::deal(rows[0], rows[1], half[0], half[1]);
    Lanes::deal(rows[2], rows[3], half[2], half[3]);
    Lanes::deal(half[0], half[2], words[0], words[2]);
    Lanes::deal(half[1], half[3], words[1], words[3]);
}

struct FourLanes {
    static constexpr int width = 4;
    using Floats [[gnu::vector_size(16)]] = float;
    using Words [[gnu::vector_size(16)]] = std::uint32_t;
    using Signed [[gnu::vector_size(16)]] = std::int32_t;
    using Longs [[gnu::vector_size(16)]] = std::uint64_t;

    RONDO_INLINE static void count(Words& lanes) { lanes = Words{0, 1, 2, 3}; }
    RONDO_INLINE static void to_floats(const Words& words, Floats& floats) {
        floats = __builtin_convertvector(reinterpret_cast<Signed>(words), Floats);
    }
    /// The taps of two mono frames.
    RONDO_INLINE static Words two_mono(Cursor& cursor) {
        std::uint64_t first = 0;
        std::uint64_t second = 0;
        cursor.take<1>(&first);
        cursor.take<1>(&second);
        return reinterpret_cast<Words>(Longs{first, second});
    }
    /// The taps of one stereo frame.
    RONDO_INLINE static Words one_stereo(Cursor& cursor) {
        Words taps{};
        cursor.take<2>(&taps);
        return taps;
    }
    RONDO_INLINE static void deal(const Words& a, const Words& b, Words& evens, Words& odds) {
        evens = __builtin_shufflevector(a, b, 0, 2, 4, 6);
        odds = __builtin_shufflevector(a, b, 1, 3, 5, 7);
    }
    RONDO_INLINE static void read(Cursor& cursor, Words (&words)[2]) {
        const Words rows[] = {two_mono(cursor), two_mono(cursor)};
        deal(rows[0], rows[1], words[0], words[1]);
    }
    RONDO_INLINE static void read(Cursor& cursor, Words (&words)[4]) {
        const Words rows[] = {one_stereo(cursor), one_stereo(cursor), one_stereo(cursor), one_stereo(cursor)};
        transpose<FourLanes>(rows, words);
    }
};
#endif

#if defined(__GNUC__) && defined(__x86_64__)
struct EightLanes {
    static constexpr int width = 8;
    using Floats [[gnu::vector_size(32)]] = float;
    using Words [[gnu::vector_size(32)]] = std::uint32_t;
    using Signed [[gnu::vector_size(32)]] = std::int32_t;
    using Half = FourLanes::Words;

    RONDO_INLINE static void count(Words& lanes) { lanes = Words{0, 1, 2, 3, 4, 5, 6, 7}; }
    RONDO_INLINE static void to_floats(const Words& words, Floats& floats) {
        floats = __builtin_convertvector(reinterpret_cast<Signed>(words), Floats);
    }
    RONDO_INLINE static void join(const Half& low, const Half& high, Words& both) {
        both = __builtin_shufflevector(low, high, 0, 1, 2, 3, 4, 5, 6, 7);
    }
    /// `FourLanes::deal` in each half, which is one instruction.
    RONDO_INLINE static void deal(const Words& a, const Words& b, Words& evens, Words& odds) {
        const auto x = reinterpret_cast<Floats>(a);
        const auto y = reinterpret_cast<Floats>(b);
        evens = reinterpret_cast<Words>(__builtin_shufflevector(x, y, 0, 2, 8, 10, 4, 6, 12, 14));
        odds = reinterpret_cast<Words>(__builtin_shufflevector(x, y, 1, 3, 9, 11, 5, 7, 13, 15));
    }
    RONDO_INLINE static void read(Cursor& cursor, Words (&words)[2]) {
        const Half low[] = {FourLanes::two_mono(cursor), FourLanes::two_mono(cursor)};
        Words rows[2];
        join(low[0], FourLanes::two_mono(cursor), rows[0]);
        join(low[1], FourLanes::two_mono(cursor), rows[1]);
        deal(rows[0], rows[1], words[0], words[1]);
    }
    RONDO_INLINE static void read(Cursor& cursor, Words (&words)[4]) {
        const Half low[] = {FourLanes::one_stereo(cursor), FourLanes::one_stereo(cursor), FourLanes::one_stereo(cursor),
                            FourLanes::one_stereo(cursor)};
        Words rows[4];
        join(low[0], FourLanes::one_stereo(cursor), rows[0]);
        join(low[1], FourLanes::one_stereo(cursor), rows[1]);
        join(low[2], FourLanes::one_stereo(cursor), rows[2]);
        join(low[3], FourLanes::one_stereo(cursor), rows[3]);
        transpose<EightLanes>(rows, words);
    }
};
#endif

/// The cubic through four taps, at `t` between the middle two, in Newton's form. Each tap is in the top of its word,
/// where it needs no sign extension.
template <class Lanes, class Words = Lanes::Words, class Floats = Lanes::Floats>
RONDO_INLINE void interpolate(const Words& before, const Words& from, const Words& to, const Words& after,
                              const Floats& t, Floats& result) {
    Floats x[4];
    Lanes::to_floats(before, x[0]);
    Lanes::to_floats(from, x[1]);
    Lanes::to_floats(to, x[2]);
    Lanes::to_floats(after, x[3]);
    const Floats rise = x[2] - x[1];
    const Floats bend = rise - (x[1] - x[0]);
    const Floats twist = (x[3] - x[0]) - 3.0f * rise;
    // Nesting these would save two operations, but each would then wait for the last, which is slower.
    const Floats arch = t * (0.5f * t - 0.5f);
    result = (x[1] + t * rise) + (arch * bend + arch * (t * (1.0f / 3) + 1.0f / 3) * twist);
}

template <bool Sloped, class Floats>
RONDO_INLINE void add_to(const RunSide& side, int frame, const Floats& frames, const Floats& samples) {
    Floats sum;
    std::memcpy(&sum, side.out + frame, sizeof sum);
    if constexpr (Sloped) {
        sum += samples * (side.gain + side.slope * frames);
    } else {
        sum += samples * side.gain;
    }
    std::memcpy(side.out + frame, &sum, sizeof sum);
}

/// Adds the frames from `frame` on, a whole vector at a time, and gives the first that is left over.
template <class Lanes, int Channels, bool Sloped>
RONDO_INLINE int add_vectors(const Run& run, int frame) {
    using Words = Lanes::Words;
    using Floats = Lanes::Floats;
    constexpr std::uint32_t top = 0xFFFF0000;
    constexpr float unit = 0x1p-31f;
    const RunSide left{run.left.out, run.left.gain * unit, run.left.slope * unit};
    const RunSide right{run.right.out, run.right.gain * unit, run.right.slope * unit};
    Cursor cursor{run.samples, run.position + run.step * frame, run.step};

    Words lanes;
    Lanes::count(lanes);
    const auto step_fraction = static_cast<std::uint32_t>(run.step);
    Words fractions = static_cast<std::uint32_t>(cursor.position) + lanes * step_fraction;
    Floats frames;
    Lanes::to_floats(lanes + static_cast<std::uint32_t>(frame), frames);

    for (const int last = run.frames - Lanes::width; frame <= last; frame += Lanes::width) {
        Floats t;
        Lanes::to_floats(fractions >> 8, t);
        t *= 0x1p-24f;
        Words w[2 * Channels];
        Lanes::read(cursor, w);
        Floats samples;
        if constexpr (Channels == 1) {
            interpolate<Lanes>(w[0] << 16, w[0] & top, w[1] << 16, w[1] & top, t, samples);
            add_to<Sloped>(left, frame, frames, samples);
        } else {
            interpolate<Lanes>(w[0] << 16, w[1] << 16, w[2] << 16, w[3] << 16, t, samples);
            add_to<Sloped>(left, frame, frames, samples);
            interpolate<Lanes>(w[0] & top, w[1] & top, w[2] & top, w[3] & top, t, samples);
        }
        add_to<Sloped>(right, frame, frames, samples);
        fractions += step_fraction * Lanes::width;
        frames += static_cast<float>(Lanes::width);
    }
    return frame;
}

template <class Lanes>
RONDO_INLINE int add_from(const Run& run, int frame) {
    if (run.left.slope != 0 || run.right.slope != 0) {
        return run.channels == 1 ? add_vectors<Lanes, 1, true>(run, frame) : add_vectors<Lanes, 2, true>(run, frame);
    }
    return run.channels == 1 ? add_vectors<Lanes, 1, false>(run, frame) : add_vectors<Lanes, 2, false>(run, frame);
}

void add_rest(const Run& run, int frame) {
    if (frame < run.frames) add_from<OneLane>(run, frame);
}

void add_scalar(const Run& run) { add_rest(run, 0); }

#if defined(__GNUC__)
void add_vector(const Run& run) { add_rest(run, add_from<FourLanes>(run, 0)); }
#endif

#if defined(__GNUC__) && defined(__x86_64__)
[[gnu::target("avx2")]] int add_eights(const Run& run) { return add_from<EightLanes>(run, 0); }
void add_avx2(const Run& run) { add_rest(run, add_eights(run)); }
#endif

constexpr Resampler all[] = {
    {"scalar", add_scalar},
#if defined(__GNUC__)
    {"vector", add_vector},
#endif
#if defined(__GNUC__) && defined(__x86_64__)
    {"avx2", add_avx2},
#endif
};

}  // namespace

std::span<const Resampler> resamplers() {
#if defined(__GNUC__) && defined(__x86_64__)
    if (!__builtin_cpu_supports("avx2")) return std::span(all).first(2);
#endif
    return all;
}

}  // namespace rondo::audio
