#include <algorithm>

#include <rondo/audio/mixer/dsp/reverb.hpp>
#include <rondo/base/math/math.hpp>

namespace rondo::audio {
namespace {

// In frames at 48 kHz: the lines, then the diffusers. They are primes, so that no two echoes keep meeting.
constexpr std::array delays{1153, 1429, 1709, 1999, 2339, 2713, 3109, 3571, 113, 167, 401, 577};
constexpr int highest_rate = 192'000;
constexpr std::uint32_t row_frames = 16'384;
static_assert(std::ranges::max(delays) * (highest_rate / 48'000) < static_cast<int>(row_frames));

constexpr float diffusion = 0.6f;
constexpr float input_gain = 0.25f;
constexpr float glide = 0.002f;  // of the remaining change, on each frame
constexpr float against_denormals = 1e-20f;

/// Mixes every line into every other, and keeps their total power.
void hadamard(std::array<float, 8>& values) {
    for (int span = 1; span < 8; span *= 2) {
        for (int i = 0; i < 8; ++i) {
            if ((i & span) != 0) continue;
            const float other = values[i + span];
            values[i + span] = values[i] - other;
            values[i] += other;
        }
    }
    for (float& value : values) value *= 0.35355339f;  // the square root of 1/8
}

}  // namespace

Reverb::Reverb() : memory_(delays.size() * row_frames) {}

std::array<float, block_frames>& Reverb::input() {
    fed_ = true;
    return input_;
}

void Reverb::add_to(Block& out, int frames, int rate) {
    if (!sounding()) return;
    const float decay_frames = options_.decay.seconds() * static_cast<float>(rate);
    std::array<std::uint32_t, delays.size()> delay{};
    for (std::size_t i = 0; i < delays.size(); ++i) delay[i] = delays[i] * std::min(rate, highest_rate) / 48'000;
    std::array<float, lines> feedback{};
    for (int i = 0; i < lines; ++i) feedback[i] = math::pow(0.001f, static_cast<float>(delay[i]) / decay_frames);
    const float corner = 20'000 * math::pow(0.05f, options_.damping);
    const float brightness = 1 - math::exp(-tau * corner / static_cast<float>(rate));

    if (rate != rate_) std::ranges::fill(memory_, 0.0f);
    if (rate != rate_ || tail_frames_ <= 0) {
        feedback_ = feedback;
        brightness_ = brightness;
    }
    rate_ = rate;

    const auto row = [&](int index, std::uint32_t back) -> float& {
        return memory_[index * row_frames + (cursor_ - back) % row_frames];
    };
    float peak = 0;
    for (int frame = 0; frame < frames; ++frame, ++cursor_) {
        float sample = input_[frame] * input_gain + against_denormals;
        for (int i = lines; i < lines + diffusers; ++i) {
            const float delayed = row(i, delay[i]);
            row(i, 0) = sample + diffusion * delayed;
            sample = delayed - diffusion * row(i, 0);
        }
        brightness_ += (brightness - brightness_) * glide;
        std::array<float, lines> echo{};
        for (int i = 0; i < lines; ++i) {
            feedback_[i] += (feedback[i] - feedback_[i]) * glide;
            damped_[i] += (row(i, delay[i]) - damped_[i]) * brightness_;
            echo[i] = damped_[i] * feedback_[i];
        }
        const float left = (damped_[0] - damped_[2] + damped_[4] - damped_[6]) / 2;
        const float right = (damped_[1] - damped_[3] + damped_[5] - damped_[7]) / 2;
        out.left[frame] += left;
        out.right[frame] += right;
        peak = std::max({peak, std::abs(left), std::abs(right)});
        hadamard(echo);
        for (int i = 0; i < lines; ++i) row(i, 0) = echo[i] + sample;
    }

    // It sleeps once it has been far below hearing for longer than any echo takes to come round.
    tail_frames_ = fed_ || peak > 1e-7f ? rate / 4 : tail_frames_ - frames;
    if (fed_) input_ = {};
    fed_ = false;
}

}  // namespace rondo::audio
