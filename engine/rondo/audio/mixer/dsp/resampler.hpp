#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include <rondo/audio/mixer/dsp/sinc_filters.hpp>

namespace rondo::audio {

/// One side's gain over a run, and the samples that the run is added to.
struct RunSide {
    float* out = nullptr;
    float gain = 0;   ///< At the first frame.
    float slope = 0;  ///< Added for each frame after it.
};

/// A stretch of one voice over which its speed is constant and its gains are straight lines.
struct Run {
    std::uint32_t channels = 1;
    std::uint32_t fraction = 0;  ///< How far the first output lies past a frame of the sound.
    std::uint64_t step = 0;
    int frames = 0;  ///< At most `block_frames`.
    RunSide left{};
    RunSide right{};
};

/// The mixer's inner loop: band-limited interpolation. It takes all its memory when it is made.
class Resampler {
public:
    /// The frames that a run may need from before its position, whatever its step.
    static constexpr int history = SincFilters::most_taps / 2;
    /// The frames that a run may need in all.
    static constexpr int most_frames = 4096;
    /// No run is faster: 192 kHz at pitch 16, on a device of 8 kHz.
    static constexpr std::uint64_t longest_step = 384 * one_frame;

    /// The loop as it is compiled for one kind of processor. All kinds give the same bits.
    struct Kernel {
        std::string_view name;
        void (*add)(const Run& run, const SincFilter* filter, std::span<const std::int16_t> samples,
                    std::int16_t* planes);
    };
    /// Those that this processor can run, the fastest last.
    [[nodiscard]] static std::span<const Kernel> kernels();

    /// What a run takes of its sound.
    struct Plan {
        const SincFilter* filter = nullptr;  ///< None if every output falls on a frame, which is played as it is.
        int before = 0;                      ///< It reads from this many frames before its position,
        int count = 0;                       ///< and this many in all.
        int frames = 0;                      ///< The outputs that those make: fewer than were asked for, if it is fast.
    };

    /// Borrows the filters.
    explicit Resampler(const SincFilters& filters, Kernel kernel = kernels().back());

    /// For as much of a run as can be done at once.
    [[nodiscard]] Plan plan(const Run& run) const;
    /// Adds a run of the plan's `frames` to its sides. `samples` holds the plan's `count` frames, interleaved.
    void add(const Run& run, const Plan& plan, const std::int16_t* samples);
    /// Room to gather those frames in, for a sound that does not have them in a row.
    [[nodiscard]] std::int16_t* window() { return window_.data(); }

private:
    Kernel kernel_;
    const SincFilters* filters_;
    std::vector<std::int16_t> window_;
    std::vector<std::int16_t> planes_;  ///< A stereo window, a side at a time.
};

}  // namespace rondo::audio
