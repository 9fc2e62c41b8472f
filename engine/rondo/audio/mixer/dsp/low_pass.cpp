#include <algorithm>
#include <cmath>
#include <numbers>

#include <rondo/audio/mixer/dsp/low_pass.hpp>

namespace rondo::audio {

void LowPass::aim(float hertz, int frames) {
    wanted_ = hertz > 0;
    log_hertz_.aim(wanted_ ? math::log(hertz) : open_log_hertz, frames);
    if (frames == 0) wet_.restart(wanted_ ? 1 : 0, 0);
}

void LowPass::process(Block& block, int frames, int rate) {
    wet_.aim(wanted_ || log_hertz_.moving() ? 1 : 0, ramp_frames(shortest_ramp, rate));
    if (wet_.closed()) {
        left_ = right_ = {};
        return;
    }

    float warp = 0;
    float scale = 0;
    for (int i = 0; i < frames; ++i) {
        if (i == 0 || log_hertz_.moving()) {
            warp = math::tan(pi * std::min(math::exp(log_hertz_.advance(1)) / static_cast<float>(rate), 0.45f));
            scale = 1 / (1 + warp * (warp + std::numbers::sqrt2_v<float>));
        }
        const float wet = wet_.advance(1);
        const auto filter = [&](State& state, float& sample) {
            const float band = scale * (state.band + warp * (sample - state.low));
            const float low = state.low + warp * band;
            state = {2 * band - state.band, 2 * low - state.low};
            sample = mix(sample, low, wet);
        };
        filter(left_, block.left[i]);
        filter(right_, block.right[i]);
    }
    // A tail left to itself would end in denormal numbers, which are slow.
    for (float* value : {&left_.band, &left_.low, &right_.band, &right_.low}) {
        if (std::abs(*value) < 1e-12f) *value = 0;
    }
}

bool LowPass::at_rest() const {
    const bool silent = left_.band == 0 && left_.low == 0 && right_.band == 0 && right_.low == 0;
    return silent && !log_hertz_.moving() && !wet_.moving();
}

}  // namespace rondo::audio
