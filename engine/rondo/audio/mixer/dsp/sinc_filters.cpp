#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

#include <rondo/audio/mixer/dsp/sinc_filters.hpp>
#include <rondo/base/math/math.hpp>

namespace rondo::audio {
namespace {

constexpr float kaiser_beta = 7.8f;
constexpr float half_transition = 2.3f;  // from the cut-off to the stop band, in cycles over the filter's length
constexpr int most_phase_bits = 5;       // a straight line between 32 rows leaves its own images under -70 dB

/// Kaiser's window from -1 to 1, less the first two terms of its series. Without them it ends with no step and no
/// corner, so the far side lobes, where the images of low notes fall, sink below the noise of 16 bits.
float window_at(float place) {
    const float base = kaiser_beta * kaiser_beta / 4 * std::max(1 - place * place, 0.0f);
    float term = base;
    float sum = 0;
    for (int k = 2; k < 14; ++k) {
        term *= base / static_cast<float>(k * k);
        sum += term;
    }
    return sum;
}

/// The weights for an output that lies `fraction` past the last tap of the first half. They add up to 1.
void weigh(std::span<float> weights, float cutoff, float fraction) {
    const float reach = static_cast<float>(weights.size()) / 2;
    double total = 0;
    for (std::size_t tap = 0; tap < weights.size(); ++tap) {
        const float distance = static_cast<float>(tap + 1) - reach - fraction;
        const float angle = tau * cutoff * distance;
        weights[tap] = (angle == 0 ? 1 : math::sin_cos(angle).sin / angle) * window_at(distance / reach);
        total += weights[tap];
    }
    for (float& weight : weights) weight = static_cast<float>(weight / total);
}

/// The most that the weights can be multiplied by, so that each fits 16 bits and no samples can overflow a lane.
float largest_scale(std::span<const float> row) {
    std::array<float, SincFilter::lanes> lanes{};
    float peak = 0;
    for (std::size_t tap = 0; tap < row.size(); ++tap) {
        lanes[tap / 2 % lanes.size()] += std::abs(row[tap]);
        peak = std::max(peak, std::abs(row[tap]));
    }
    return std::min(32'000 / peak, 64'000 / std::ranges::max(lanes));
}

/// Hands each weight's rounding error on to the next, which moves the noise of rounding away from low notes.
void quantise(std::span<const float> row, std::size_t phase, double scale, SincFilter& filter) {
    double owed = 0;
    for (std::size_t tap = 0; tap < row.size(); ++tap) {
        owed += row[tap] * scale;
        const auto weight = static_cast<std::int16_t>(std::floor(owed + 0.5));
        filter.groups[tap / SincFilter::group_taps * filter.rows() + phase].weights[tap % SincFilter::group_taps] =
            weight;
        owed -= weight;
    }
}

SincFilter design(float longest_step, int phase_bits) {
    const auto groups =
        static_cast<std::size_t>(std::ceil(SincFilters::length * longest_step / SincFilter::group_taps));
    const std::size_t taps = groups * SincFilter::group_taps;
    const std::size_t phases = std::size_t{1} << phase_bits;
    const float cutoff = 0.5f / longest_step - half_transition / static_cast<float>(taps);

    std::vector<float> weights(taps * (phases + 1));
    const auto row = [&](std::size_t phase) { return std::span(weights).subspan(phase * taps, taps); };
    float scale = std::numeric_limits<float>::max();
    for (std::size_t phase = 0; phase <= phases; ++phase) {
        weigh(row(phase), cutoff, static_cast<float>(phase) / static_cast<float>(phases));
        scale = std::min(scale, std::floor(largest_scale(row(phase))));
    }
    SincFilter filter{static_cast<std::uint64_t>(longest_step * 0x1p32), static_cast<int>(taps), phase_bits, 1 / scale,
                      std::vector<SincFilter::Group>(groups * (phases + 1))};
    for (std::size_t phase = 0; phase <= phases; ++phase) quantise(row(phase), phase, scale, filter);
    return filter;
}

}  // namespace

SincFilters::SincFilters() {
    for (int i = 0; i < std::ssize(filters_); ++i) {
        const int octave = i / per_octave;
        const float within_octave = math::pow(2, static_cast<float>(i % per_octave) / per_octave);
        // A filter that is twice as long changes half as fast, so half as many rows describe it as well.
        filters_[i] = design(within_octave * static_cast<float>(1 << octave), std::max(most_phase_bits - octave, 0));
    }
}

const SincFilter& SincFilters::for_step(std::uint64_t step) const {
    return *std::ranges::lower_bound(filters_.begin(), filters_.end() - 1, step, {}, &SincFilter::longest_step);
}

}  // namespace rondo::audio
