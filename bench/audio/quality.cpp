#include "quality.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace bench {
namespace {

using Start = std::function<std::unique_ptr<Contender>(const Workload&)>;
using Signal = std::vector<double>;

constexpr double turn = 2 * std::numbers::pi;
constexpr int settling_frames = 2048;
constexpr int measured_frames = 512;

/// The powers of what was meant to be heard, and of all else.
struct Powers {
    double tone = 0;
    double rest = 0;
};

double dot(const Signal& a, const Signal& b) { return std::inner_product(a.begin(), a.end(), b.begin(), 0.0); }

void project_out(Signal& signal, const Signal& direction) {
    const double share = dot(signal, direction) / dot(direction, direction);
    for (std::size_t i = 0; i < signal.size(); ++i) signal[i] -= share * direction[i];
}

/// Takes a tone out of a signal. Its phase may creep, so that a mixer is not blamed for rounding its pitch.
void remove_tone(Signal& signal, double hertz) {
    std::vector<Signal> directions;
    for (int kind = 0; kind < 4; ++kind) {
        Signal direction(signal.size());
        for (int i = 0; i < std::ssize(signal); ++i) {
            direction[i] = std::sin(turn * (hertz * i / output_rate + kind % 2 * 0.25)) * (kind < 2 ? 1 : i);
        }
        for (const Signal& earlier : directions) project_out(direction, earlier);
        project_out(signal, direction);
        directions.push_back(direction);
    }
}

/// Plays a loop of 1,000 frames that holds this many cycles.
Powers play_tone(const Start& start, int rate, int cycles, float pitch) {
    constexpr int length = 1000;
    Workload workload{.rate = rate, .sounds = {{}}, .loops = {{.pitch = pitch}}};
    for (int i = 0; i < length; ++i) {
        workload.sounds[0].push_back(
            static_cast<std::int16_t>(std::lround(16'000 * std::sin(turn * cycles * i / length))));
    }
    std::vector<float> out(std::size_t{2} * (settling_frames + measured_frames));
    start(workload)->render(out);

    Signal left;
    for (std::size_t i = settling_frames; i < out.size() / 2; ++i) left.push_back(out[2 * i]);
    const double all = dot(left, left);
    const double hertz = double{pitch} * rate * cycles / length;
    if (hertz < output_rate / 2.0) remove_tone(left, hertz);
    return {all - dot(left, left), dot(left, left)};
}

}  // namespace

Quality measure_quality(const Start& start) {
    const double full = play_tone(start, source_rate, 20, 1).tone;
    const auto decibels = [&](double power) { return 10 * std::log10(power / full); };
    const auto worst_false_tone = [&](int rate, float pitch) {
        double worst = 0;
        for (int cycles = 7; cycles < 500; cycles += 20)
            worst = std::max(worst, play_tone(start, rate, cycles, pitch).rest);
        return decibels(worst);
    };
    Quality quality{.treble = decibels(play_tone(start, source_rate, 385, 1).tone)};
    for (const int rate : {8000, 44'100, 96'000, 192'000}) {
        quality.false_at_pitch_1 = std::max(quality.false_at_pitch_1, worst_false_tone(rate, 1));
    }
    for (const float pitch : {0.5f, 1.3f, 2.0f}) {
        quality.false_when_pitched = std::max(quality.false_when_pitched, worst_false_tone(source_rate, pitch));
    }
    return quality;
}

}  // namespace bench
