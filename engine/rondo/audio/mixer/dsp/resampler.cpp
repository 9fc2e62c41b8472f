#include <algorithm>

#include <rondo/audio/mixer/block.hpp>
#include <rondo/audio/mixer/dsp/lanes.hpp>
#include <rondo/audio/mixer/dsp/resampler.hpp>

// One loop serves every width of lanes.hpp.
namespace rondo::audio {
namespace {

/// Impl the sides of the frames from `frame` on, a whole vector at a time, and gives the first that is left over.
template <class Lanes>
RONDO_INLINE int deinterleave(const std::int16_t* samples, int frame, int frames, std::int16_t* left,
                              std::int16_t* right) {
    for (; frame + Lanes::width <= frames; frame += Lanes::width) {
        typename Lanes::Words pairs;
        typename Lanes::Shorts side;
        load(pairs, samples + std::ptrdiff_t{2} * frame);
        Lanes::convert(pairs, side);
        store(left + frame, side);
        Lanes::convert(pairs >> 16, side);
        store(right + frame, side);
    }
    return frame;
}

/// Turns the frames from `frame` on into floats, and gives the first that is left over.
template <class Lanes>
RONDO_INLINE int widen(const std::int16_t* samples, int frame, int frames, float* results) {
    for (; frame + Lanes::width <= frames; frame += Lanes::width) {
        typename Lanes::Shorts shorts;
        typename Lanes::Words words;
        typename Lanes::Floats floats;
        load(shorts, samples + frame);
        Lanes::convert(shorts, words);
        Lanes::convert(words, floats);
        store(results + frame, floats);
    }
    return frame;
}

/// Makes the run's outputs from one channel, and fills the last batch with spares. Each output is filtered by the rows
/// on both sides of its place, and lies on the line between those two results.
template <class Lanes>
RONDO_INLINE void convolve(const Run& run, const SincFilter& filter, const std::int16_t* samples, float* results) {
    constexpr int parts = SincFilter::lanes / Lanes::width;
    const int phase_bits = filter.phase_bits;
    const std::ptrdiff_t rows = filter.rows();
    const SincFilter::Group* const first_column = filter.groups.data();
    const SincFilter::Group* const end = first_column + filter.groups.size();
    const std::uint64_t step = run.step;
    std::uint64_t position = run.fraction;
    for (const float* const full = results + run.frames; results < full; position += batch * step, results += batch) {
        std::size_t frame[batch];
        std::size_t row[batch];
        RONDO_UNROLL
        for (int i = 0; i < batch; ++i) {
            frame[i] = static_cast<std::size_t>((position + i * step) / one_frame);
            row[i] = static_cast<std::size_t>((position + i * step) % one_frame >> (fraction_bits - phase_bits));
        }

        typename Lanes::Words sums[2][parts][batch] = {};
        RONDO_UNROLL
        for (int part = 0; part < parts; ++part) {
            const int tap = 2 * Lanes::width * part;
            const std::int16_t* inputs = samples + tap;
            for (const auto* column = first_column; column < end; column += rows, inputs += SincFilter::group_taps) {
                RONDO_UNROLL
                for (int i = 0; i < batch; ++i) {
                    Lanes::add_products(inputs + frame[i], column[row[i]].weights + tap, sums[0][part][i]);
                    Lanes::add_products(inputs + frame[i], column[row[i] + 1].weights + tap, sums[1][part][i]);
                }
            }
        }
        Lanes::blend(sums[0], sums[1], static_cast<std::uint32_t>(position << phase_bits),
                     static_cast<std::uint32_t>(step << phase_bits), results);
    }
}

/// Adds the frames from `frame` on to a side, and gives the first that is left over.
template <class Lanes>
RONDO_INLINE int add_to(const RunSide& side, float unit, const float* results, int frame, int frames) {
    const float gain = side.gain * unit;
    const float slope = side.slope * unit;
    float* const out = side.out;
    typename Lanes::Floats places;
    Lanes::count(places);
    places += static_cast<float>(frame);
    for (; frame + Lanes::width <= frames; frame += Lanes::width, places += static_cast<float>(Lanes::width)) {
        typename Lanes::Floats sum;
        typename Lanes::Floats samples;
        load(sum, out + frame);
        load(samples, results + frame);
        sum += samples * (gain + slope * places);
        store(out + frame, sum);
    }
    return frame;
}

template <class Lanes>
RONDO_INLINE void add_run(const Run& run, const SincFilter* filter, std::span<const std::int16_t> samples,
                          std::int16_t* planes) {
    const std::int16_t* channels[] = {samples.data(), nullptr};
    if (run.channels == 2) {
        const auto count = static_cast<int>(samples.size() / 2);
        std::int16_t* const right = planes + count;
        const int done = deinterleave<Lanes>(samples.data(), 0, count, planes, right);
        deinterleave<OneLane>(samples.data(), done, count, planes, right);
        channels[0] = planes;
        channels[1] = right;
    }

    static_assert(block_frames % batch == 0);
    alignas(32) float results[block_frames];
    const float unit = 0x1p-15f * (filter != nullptr ? filter->unit : 1);
    for (std::uint32_t channel = 0; const RunSide* side : {&run.left, &run.right}) {
        if (channel < run.channels) {
            const std::int16_t* const from = channels[channel++];
            if (filter != nullptr) {
                convolve<Lanes>(run, *filter, from, results);
            } else {
                widen<OneLane>(from, widen<Lanes>(from, 0, run.frames, results), run.frames, results);
            }
        }
        add_to<OneLane>(*side, unit, results, add_to<Lanes>(*side, unit, results, 0, run.frames), run.frames);
    }
}

#if defined(RONDO_EIGHT_LANES)
[[gnu::target("avx2"), gnu::flatten]] void add_avx2(const Run& run, const SincFilter* filter,
                                                    std::span<const std::int16_t> samples, std::int16_t* planes) {
    add_run<EightLanes>(run, filter, samples, planes);
}
#endif

constexpr Resampler::Kernel all_kernels[] = {
#if !defined(__wasm_simd128__)  // a page would have to download it, and never run it
    {"scalar", add_run<OneLane>},
#endif
#if defined(RONDO_FOUR_LANES)
    {"vector", add_run<FourLanes>},
#endif
#if defined(RONDO_EIGHT_LANES)
    {"avx2", add_avx2},
#endif
};

}  // namespace

std::span<const Resampler::Kernel> Resampler::kernels() {
#if defined(RONDO_EIGHT_LANES)
    if (!__builtin_cpu_supports("avx2")) return std::span(all_kernels).first(2);
#endif
    return all_kernels;
}

Resampler::Resampler(const SincFilters& filters, Kernel kernel)
    : kernel_(kernel), filters_(&filters), window_(std::size_t{2} * most_frames), planes_(window_.size()) {}

Resampler::Plan Resampler::plan(const Run& run) const {
    static_assert(SincFilters::most_taps + batch * (longest_step / one_frame) <= most_frames);
    if (run.step == one_frame && run.fraction == 0) return {.count = run.frames, .frames = run.frames};
    const SincFilter& filter = filters_->for_step(run.step);
    const std::uint64_t room = (most_frames - filter.taps) * one_frame;
    const int whole_batches = (run.frames + batch - 1) / batch * batch;
    const int made =
        run.step * whole_batches <= room ? whole_batches : static_cast<int>(room / run.step) / batch * batch;
    const auto travelled = static_cast<int>((run.fraction + run.step * (made - 1)) / one_frame);
    return {&filter, filter.taps / 2 - 1, travelled + filter.taps, std::min(made, run.frames)};
}

void Resampler::add(const Run& run, const Plan& plan, const std::int16_t* samples) {
    kernel_.add(run, plan.filter, {samples, std::size_t{run.channels} * plan.count}, planes_.data());
}

}  // namespace rondo::audio
