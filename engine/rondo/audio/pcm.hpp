#pragma once

#include <cstdint>

namespace rondo::audio {

/// The nearest 16-bit sample to one whose full scale is 1. Anything beyond is clipped, and NaN is silence.
[[nodiscard]] constexpr std::int16_t to_pcm16(float sample) {
    const float scaled = sample * 32'768;
    if (scaled >= 0) return static_cast<std::int16_t>(scaled < 32'767 ? scaled + 0.5f : 32'767);
    if (scaled < 0) return static_cast<std::int16_t>(scaled > -32'768 ? scaled - 0.5f : -32'768);
    return 0;
}

}  // namespace rondo::audio
