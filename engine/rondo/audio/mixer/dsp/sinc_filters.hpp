#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

namespace rondo::audio {

/// Positions in a sound, and steps through it, are in frames with this many bits of fraction.
inline constexpr int fraction_bits = 32;
inline constexpr std::uint64_t one_frame = std::uint64_t{1} << fraction_bits;

/// A windowed sinc in polyphase form: a row of weights for each of some even places from one frame to the next, both
/// included. The weights are of 16 bits, which every processor multiplies twice as fast as floats, and exactly.
struct SincFilter {
    /// The sums that a row is added up in, each of which takes two taps of every group and cannot pass 31 bits.
    static constexpr int lanes = 8;
    static constexpr int group_taps = 2 * lanes;
    struct alignas(32) Group {
        std::int16_t weights[group_taps];
    };

    std::uint64_t longest_step = 0;  ///< The fastest that it may be read at without aliasing.
    int taps = 0;                    ///< The frames that one output is made from, half on each side of it.
    int phase_bits = 0;              ///< The top bits of a position's fraction, which choose the row.
    float unit = 0;                  ///< What a weight of 1 is worth.
    std::vector<Group> groups;       ///< The first of every row, then the second of every row, and so on.

    [[nodiscard]] int rows() const { return (1 << phase_bits) + 1; }
};

/// The low-pass filter for each speed of reading. Each stops all that lies above half the lower of the two rates, the
/// sound's and the device's, so that neither an image nor an alias is left. They take 0.3 MB.
class SincFilters {
public:
    /// A filter is at least this many frames long, at the lower of the two rates.
    static constexpr int length = 40;
    /// They serve steps of up to 64 frames, which is more than 192 kHz at pitch 2 takes on a device of 8 kHz.
    static constexpr int octaves = 6;
    static constexpr int most_taps = length << octaves;

    /// Works them out, which takes some milliseconds.
    SincFilters();
    /// One set for every mixer. It is never freed, since a device may still be playing as the program exits.
    [[nodiscard]] static const SincFilters& shared() {
        static const SincFilters* const filters = std::make_unique<SincFilters>().release();
        return *filters;
    }

    /// The widest that is safe at this step, or else the narrowest of all.
    [[nodiscard]] const SincFilter& for_step(std::uint64_t step) const;

private:
    static constexpr int per_octave = 8;

    std::array<SincFilter, octaves * per_octave + 1> filters_;
};

}  // namespace rondo::audio
