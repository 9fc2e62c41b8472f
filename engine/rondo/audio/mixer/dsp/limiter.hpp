#pragma once

#include <array>
#include <cstdint>

#include <rondo/audio/mixer/block.hpp>

namespace rondo::audio {

/// Turns the sound down just before a peak would pass the ceiling. Quieter sound is only delayed, to the bit.
class Limiter {
public:
    static constexpr float ceiling = 0.98f;  ///< Of full scale.
    static constexpr int latency = 96;       ///< The frames that it looks ahead.

    Limiter();

    /// Takes a block, and writes as many frames to `out`, interleaved.
    void process(const Block& block, int frames, int rate, float* out);

private:
    // Gains are whole numbers, so that their running sum never drifts.
    static constexpr std::uint32_t unity = 1U << 24;
    static constexpr int hold_rounds = 6;

    /// A frame on its way through, and the gain that was asked for when it came in.
    struct Delayed {
        float left = 0;
        float right = 0;
        std::uint32_t gain = unity;
    };

    std::array<Delayed, latency> delayed_{};
    std::array<std::uint32_t, hold_rounds> lowest_of_round_{};  ///< For the last trips of `cursor_` round `delayed_`.
    std::uint32_t lowest_ = unity;                              ///< In this round.
    std::uint32_t held_ = unity;                                ///< In those before.
    std::uint32_t gain_ = unity;
    std::uint32_t gain_sum_ = unity * latency;
    int cursor_ = 0;
    int round_ = 0;
};

}  // namespace rondo::audio
