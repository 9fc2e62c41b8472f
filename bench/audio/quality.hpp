#pragma once

#include <functional>

#include "workload.hpp"

namespace bench {

/// How true a mixer is to pure tones, in decibels from the tone's own level.
struct Quality {
    double false_at_pitch_1 = -200;    ///< The worst sum of aliases and images, from files of 8 to 192 kHz.
    double false_when_pitched = -200;  ///< The same from pitch 0.5 to 2, from a file of 44.1 kHz.
    double treble = 0;                 ///< The level of 17 kHz from that file, at pitch 1.

    [[nodiscard]] bool clean() const { return false_at_pitch_1 < -60 && false_when_pitched < -40; }
};

/// Plays some hundred tones, each on a mixer of its own.
[[nodiscard]] Quality measure_quality(const std::function<std::unique_ptr<Contender>(const Workload&)>& start);

}  // namespace bench
