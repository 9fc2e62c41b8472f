// The audio callback's cost for 256 looping voices, beside OpenAL Soft's at like quality, in CPU nanoseconds a frame a
// voice.
#include <cmath>
#include <map>
#include <string>

#include <rondo/audio/output.hpp>
#include <rondo/base/math/rng.hpp>
#include <rondo/pak/pak_writer.hpp>

#include "quality.hpp"
#include "support/report.hpp"
#include "workload.hpp"

namespace {

using namespace rondo;

constexpr int voices = 256;
constexpr int callback_frames = 1024;  // OpenAL Soft's own block, so its best case

bench::Workload make_workload(int channels) {
    Rng rng(1);
    bench::Workload workload{.channels = channels};
    workload.sounds.resize(16);
    for (auto& samples : workload.sounds) {
        samples.resize(static_cast<std::size_t>(channels) *
                       rng.integer(bench::source_rate / 2, 2 * bench::source_rate));
        for (std::int16_t& sample : samples) sample = static_cast<std::int16_t>(rng.integer(-16'000, 16'000));
    }
    for (int i = 0; i < voices; ++i) {
        workload.loops.push_back(
            {.sound = i % 16, .gain = 0.02f, .pitch = rng.range(0.5f, 2), .pan = rng.range(-1, 1)});
    }
    return workload;
}

SoundBank bank_of(const bench::Workload& workload) {
    detail::PakWriter writer;
    for (std::size_t i = 0; i < workload.sounds.size(); ++i) {
        const auto channels = static_cast<std::uint32_t>(workload.channels);
        const auto frames = static_cast<std::uint32_t>(workload.sounds[i].size() / channels);
        detail::ByteWriter entry;
        const auto rate = static_cast<std::uint32_t>(workload.rate);
        entry.put(detail::SoundHeader{.channels = channels, .rate = rate, .frames = frames, .loop_end = frames});
        entry.put_bytes(std::as_bytes(std::span(workload.sounds[i])));
        writer.add(detail::sound_kind, std::to_string(i), entry.take());
    }
    return SoundBank::open(detail::Pak::open(writer.finish().value(), "bench.pak").value()).value();
}

/// The whole of what a game's audio callback runs: the ring, the voices, the buses and the limiter.
class Rondo final : public bench::Contender {
public:
    explicit Rondo(const bench::Workload& workload)
        : voices_(std::ssize(workload.loops)), output_(bank_of(workload), std::make_unique<Loopback>(source_)) {
        SoundList list;
        for (const bench::Loop& loop : workload.loops) {
            const PlayedSound sound{HashedName(std::to_string(loop.sound)), loop.gain, loop.pitch, loop.pan};
            list.voices.push_back({sound, {static_cast<std::uint32_t>(list.voices.size() + 1)}, {}, true});
        }
        output_.submit(list);
    }

    void render(std::span<float> out) override {
        source_->render(out, bench::output_rate);
        RONDO_ASSERT(output_.stats().voices == voices_, "some voices are not playing, so the figure would be wrong");
    }

private:
    struct Loopback final : platform::AudioDevice {
        explicit Loopback(platform::AudioSource*& slot) : slot_for_source(&slot) {}
        void start(platform::AudioSource& source) override { *slot_for_source = &source; }
        platform::AudioSource** slot_for_source;
    };

    std::ptrdiff_t voices_;
    platform::AudioSource* source_ = nullptr;
    audio::Output output_;
};

double time_round(bench::Contender& contender) {
    constexpr int callbacks = 12;
    std::vector<float> out(std::size_t{2} * callback_frames);
    const double start = bench::thread_seconds();
    for (int i = 0; i < callbacks; ++i) contender.render(out);
    const double seconds = bench::thread_seconds() - start;

    double power = 0;
    for (const float sample : out) power += sample * sample / static_cast<double>(out.size());
    RONDO_ASSERT(std::sqrt(power) > 0.02, "a contender is all but silent, so its figure would be wrong");
    return seconds * 1e9 / (callbacks * callback_frames * voices);
}

void log_quality(std::string_view who, const bench::Quality& quality, double cost) {
    log_line("{:<24} {:>10.1f} {:>10.1f} {:>10.2f} {:>8.2f}", who, quality.false_at_pitch_1, quality.false_when_pitched,
             quality.treble, cost);
}

double cost_of(bench::Contender& contender) {
    std::vector<double> costs(5);
    for (double& cost : costs) cost = time_round(contender);
    return bench::median(costs);
}

/// The cheapest of OpenAL's resamplers that is held to be of like quality: it keeps false tones within the limits that
/// Rondo promises, however much treble it loses.
int like_resampler() {
    const bench::Workload workload = make_workload(1);
    log_line("{:<24} {:>10} {:>10} {:>10} {:>8}", "False tones, treble: dB", "pitch 1", "pitched", "17 kHz", "ns");
    const bench::Quality ours = bench::measure_quality([](const auto& tone) { return std::make_unique<Rondo>(tone); });
    log_quality("Rondo", ours, cost_of(*std::make_unique<Rondo>(workload)));
    RONDO_ASSERT(ours.clean(), "Rondo's own false tones are too loud, so its figure would be wrong");

    const std::vector<std::string> names = bench::openal_resamplers();
    std::map<double, int> by_cost;
    for (int i = 0; i < std::ssize(names); ++i) {
        const bench::Quality quality = bench::measure_quality([&](const auto& tone) { return start_openal(tone, i); });
        const double cost = cost_of(*start_openal(workload, i));
        log_quality(names[i], quality, cost);
        if (quality.clean()) by_cost.emplace(cost, i);
    }
    if (by_cost.empty()) exit_with({"OpenAL: has no resampler of like quality; install OpenAL Soft 1.24 or later"});
    log_line("OpenAL is timed with '{}'", names[by_cost.begin()->second]);
    return by_cost.begin()->second;
}

void run_case(const bench::Report& report, std::string_view name, int channels, int resampler) {
    if (!report.wants(name)) return;
    const bench::Workload workload = make_workload(channels);
    Rondo ours(workload);
    const auto openal = bench::start_openal(workload, resampler);
    // In turns, so that a busy moment on the machine costs both alike.
    std::vector<double> our_costs;
    std::vector<double> their_costs;
    for (int round = 0; round < 61; ++round) {
        our_costs.push_back(time_round(ours));
        their_costs.push_back(time_round(*openal));
    }
    report.print(name, "ns", {{"rondo", bench::median(our_costs)}, {"openal", bench::median(their_costs)}});
}

}  // namespace

int main(int argc, char** argv) {
    const bench::Report report(argc, argv, {"mix", "mix_stereo"});
    const int resampler = like_resampler();
    run_case(report, "mix", 1, resampler);
    run_case(report, "mix_stereo", 2, resampler);
}
