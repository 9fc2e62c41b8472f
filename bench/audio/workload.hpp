#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace bench {

inline constexpr int source_rate = 44'100;
inline constexpr int output_rate = 48'000;

/// One looping voice.
struct Loop {
    int sound = 0;
    float gain = 1;
    float pitch = 1;
    float pan = 0;
};

/// What each contender is given to play.
struct Workload {
    int channels = 1;
    int rate = source_rate;
    std::vector<std::vector<std::int16_t>> sounds;  ///< Interleaved, at `rate`.
    std::vector<Loop> loops;
};

/// A mixer that is playing a workload.
class Contender {
public:
    virtual ~Contender() = default;
    /// Fills `out` with interleaved stereo at `output_rate`, on the calling thread.
    virtual void render(std::span<float> out) = 0;
};

/// The names of OpenAL Soft's resamplers.
[[nodiscard]] std::vector<std::string> openal_resamplers();
/// OpenAL Soft's loopback device, with one of those. Ends the program if it has no such device.
[[nodiscard]] std::unique_ptr<Contender> start_openal(const Workload& workload, int resampler);

}  // namespace bench
