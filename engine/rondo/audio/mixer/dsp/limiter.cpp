#include <algorithm>
#include <cmath>

#include <rondo/audio/mixer/dsp/limiter.hpp>

namespace rondo::audio {

Limiter::Limiter() { lowest_of_round_.fill(unity); }

// The gain that a frame needs is held for longer than the latency, and the gain applied is its mean over the latency.
// So the gain falls in a straight line, and is low enough by the time that frame comes out.
void Limiter::process(const Block& block, int frames, int rate, float* out) {
    const float recovery = 10.0f / static_cast<float>(rate);  // a time constant of 100 ms
    for (int i = 0; i < frames; ++i) {
        const float peak = std::max(std::abs(block.left[i]), std::abs(block.right[i]));
        if (peak > ceiling) lowest_ = std::min(lowest_, static_cast<std::uint32_t>(ceiling / peak * unity));
        const auto recovered = gain_ + 1 + static_cast<std::uint32_t>(static_cast<float>(unity - gain_) * recovery);
        gain_ = std::min({recovered, lowest_, held_});

        const Delayed oldest = delayed_[cursor_];
        delayed_[cursor_] = {block.left[i], block.right[i], gain_};
        gain_sum_ += gain_ - oldest.gain;
        const float gain = static_cast<float>(gain_sum_) / static_cast<float>(unity * latency);
        *out++ = std::clamp(oldest.left * gain, -ceiling, ceiling);  // only rounding is ever cut off
        *out++ = std::clamp(oldest.right * gain, -ceiling, ceiling);

        if (++cursor_ < latency) continue;
        cursor_ = 0;
        lowest_of_round_[round_] = lowest_;
        round_ = (round_ + 1) % hold_rounds;
        held_ = std::ranges::min(lowest_of_round_);
        lowest_ = unity;
    }
}

}  // namespace rondo::audio
