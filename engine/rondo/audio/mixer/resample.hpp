#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace rondo::audio {

/// Positions in a sound, and steps through it, are in frames with this many bits of fraction.
inline constexpr int fraction_bits = 32;

/// One side's gain over a run, and the samples that the run is added to.
struct RunSide {
    float* out = nullptr;
    float gain = 0;   ///< At the first frame.
    float slope = 0;  ///< Added for each frame after it.
};

/// A stretch of one voice over which its speed is constant and its gains are straight lines.
struct Run {
    /// Interleaved. At position p the curve passes through the four frames from floor(p), and is read between the
    /// second and the third.
    const std::int16_t* samples = nullptr;
    std::uint32_t channels = 1;
    std::uint64_t position = 0;
    std::uint64_t step = 0;
    int frames = 0;
    RunSide left{};
    RunSide right{};
};

/// The mixer's inner loop for one kind of processor: cubic Lagrange interpolation. All kinds give the same bits.
struct Resampler {
    std::string_view name;
    void (*add)(const Run& run);
};

/// Those that this processor can run, the fastest last.
[[nodiscard]] std::span<const Resampler> resamplers();

}  // namespace rondo::audio
