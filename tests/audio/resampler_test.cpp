#include <algorithm>
#include <cmath>
#include <memory>
#include <numbers>

#include <gmock/gmock.h>

#include <rondo/audio/pcm.hpp>
#include <rondo/base/math/rng.hpp>

#include "audio/rig.hpp"

namespace {

using namespace rondo;
using namespace test;

constexpr int file_rates[] = {8000, 11'025, 22'050, 32'000, 44'100, 48'000, 88'200, 96'000, 192'000};
constexpr int device_rates[] = {8000, 16'000, 44'100, 48'000, 96'000, 192'000};

/// A looping tone, and how it is played.
struct Trial {
    int file_rate = 48'000;
    int device_rate = 48'000;
    int cycles = 1;  ///< In the loop.
    float pitch = 1;
    std::uint32_t channels = 1;
    bool streamed = false;

    static constexpr int loop_frames = 1009;

    [[nodiscard]] double file_hertz() const { return static_cast<double>(file_rate) * cycles / loop_frames; }
    [[nodiscard]] double hertz() const { return file_hertz() * pitch; }

    friend std::ostream& operator<<(std::ostream& out, const Trial& t) {
        return out << format_text("{:.0f} Hz in a {} of {} Hz and {} channels, at pitch {}, on a device of {} Hz",
                                  t.file_hertz(), t.streamed ? "stream" : "clip", t.file_rate, t.channels, t.pitch,
                                  t.device_rate);
    }
};

/// Both from the level that the tone has in its file.
struct Levels {
    double true_db;
    double false_db;  ///< All else that comes out.
};

/// Plays tones on one mixer, and feeds its stream itself so that no codec's noise is measured.
class ToneMeter {
public:
    Levels measure(const Trial& trial) {
        constexpr double level = 0.8;
        const Signal tone = sine(trial.file_hertz(), Trial::loop_frames, level, trial.file_rate);
        std::vector<std::int16_t> samples;
        std::vector<audio::StreamFrame> frames;
        for (const float sample : tone) {
            // A stereo sound has it on the right alone.
            if (trial.channels == 2) samples.push_back(0);
            samples.push_back(audio::to_pcm16(sample));
            const std::int16_t stored = audio::to_pcm16(sample / audio::StreamFrame::headroom);
            frames.push_back({trial.channels == 2 ? std::int16_t{0} : stored, stored});
        }
        const audio::Clip clip{
            samples.data(),    trial.channels, static_cast<std::uint32_t>(trial.file_rate), Trial::loop_frames, 0,
            Trial::loop_frames};
        audio::Stream& stream = mixer_->streams()[0];
        stream.restart();
        send(audio::UseClips{.clips = &clip});
        send(audio::StartVoice{.key = 1,
                               .stream = trial.streamed ? 0 : audio::no_stream,
                               .loop = true,
                               .settings = {.pitch = trial.pitch}});

        Heard heard;
        const auto render = [&](int count) {
            for (Signal block(std::size_t{2} * 128); count > 0; count -= 128) {
                const double step = double{trial.pitch} * trial.file_rate / trial.device_rate;
                while (trial.streamed && static_cast<double>(stream.frames.size()) < 3000 + 1400 * step &&
                       stream.frames.push(frames)) {
                }
                mixer_->render(block, trial.device_rate);
                heard.append(block);
            }
        };
        const int fade = audio::ramp_frames({}, trial.device_rate);
        const int settled = fade + audio::Limiter::latency + 50 * std::max(trial.device_rate / trial.file_rate + 1, 2);
        render(settled + 512);
        send(audio::StopVoice{.key = 1});
        render(fade + 1);
        EXPECT_EQ(mixer_->status().voices, 0);

        const SignalView steady = part(heard.right, settled, 512);
        const auto decibels = [](double amplitude) { return 20 * std::log10(amplitude / level); };
        if (trial.hertz() >= trial.device_rate / 2.0) return {-200, decibels(rms(steady) * std::numbers::sqrt2)};
        const Tone found = tone_in(steady, trial.hertz(), trial.device_rate);
        return {decibels(found.level), decibels(found.level) + found.rest_db};
    }

private:
    void send(const decltype(audio::Command::what)& what) { ASSERT_TRUE(mixer_->commands().push({.what = what})); }

    std::unique_ptr<audio::Mixer> mixer_ = std::make_unique<audio::Mixer>(audio::Mixer::Timing::exact);
};

/// Any tone of the file; or as often one near the edge of the band, where the filter has least to spare.
int any_cycles(Rng& rng, const Trial& trial) {
    const double edge = std::min(0.5, 0.5 * trial.device_rate / trial.file_rate / trial.pitch);
    const double share = rng.integer(0, 1) == 0 ? rng.range(0.0f, 0.5f) : edge * rng.range(0.85f, 1.15f);
    const int cycles = static_cast<int>(share * Trial::loop_frames);
    return std::clamp(std::min(cycles, Trial::loop_frames - cycles), 1, Trial::loop_frames / 2);
}

Trial any_trial(Rng& rng) {
    const auto any_of = [&](std::span<const int> rates) {
        const int place = rng.integer(0, static_cast<int>(rates.size()));
        return place < std::ssize(rates) ? rates[place] : rng.integer(8000, 192'000);
    };
    return {.file_rate = any_of(file_rates),
            .device_rate = any_of(device_rates),
            .pitch = rng.integer(0, 1) == 0 ? 1 : math::pow(2, rng.range(-1, 1)),
            .channels = static_cast<std::uint32_t>(rng.integer(1, 2)),
            .streamed = rng.integer(0, 2) == 0};
}

TEST(Resampler, EveryFalseToneIsUnderMinus60DecibelsAtAnyRateAndPitch) {
    Rng rng(1);
    ToneMeter meter;
    double worst = -200;
    for (int i = 0; i < 500; ++i) {
        Trial trial = any_trial(rng);
        trial.cycles = any_cycles(rng, trial);
        const double false_db = meter.measure(trial).false_db;
        ASSERT_LT(false_db, -60) << trial;
        worst = std::max(worst, false_db);
    }
    log_line("the worst false tone: {:.1f} dB", worst);
}

TEST(Resampler, SevenTenthsOfTheBandKeepTheirLevelAtAnyRateAndPitch) {
    Rng rng(2);
    ToneMeter meter;
    for (int i = 0; i < 150; ++i) {
        Trial trial = any_trial(rng);
        const double edge = std::min(0.5, 0.5 * trial.device_rate / trial.file_rate / trial.pitch);
        const double share = 0.72 * edge * (i % 2 == 0 ? 1 : rng.range(0.2f, 1));
        trial.cycles = static_cast<int>(share * Trial::loop_frames);
        ASSERT_NEAR(meter.measure(trial).true_db, 0, 0.1) << trial;
    }
}

TEST(Resampler, AToneAboveWhatTheDeviceCanPlayIsNotHeard) {
    for (const bool streamed : {false, true}) {
        Desk desk({{.name = "96k", .samples = sine(30'000, 19'200, 0.5, 96'000), .rate = 96'000, .streamed = streamed},
                   {.name = "48k", .samples = sine(15'000, 19'200), .streamed = streamed}});
        desk.tick_for(6000, [](Speaker& t) {
            t.play("96k", {.pan = -1});
            t.play("48k", {.pitch = 2, .pan = 1});
        });
        EXPECT_LT(tone_in(part(desk.left, 2400, 2400), 18'000).level, 0.5e-3) << streamed;
        EXPECT_LT(tone_in(part(desk.right, 2400, 2400), 18'000).level, 0.5e-3) << streamed;
    }
}

TEST(Resampler, ASineHasTheDocumentedDistortionAndNoise) {
    struct Case {
        double hertz;
        float pitch;
        double most_db;
    };
    // The source loops every 441 frames, so the seam is measured too. 16-bit samples alone allow -97 dB.
    for (const auto [hertz, pitch, most_db] : {Case{100, 1, -96},
                                               {1000, 1, -95},
                                               {1000, 0.625f, -95},
                                               {1000, 1.5f, -95},
                                               {5000, 1, -80},
                                               {10'000, 1, -75},
                                               {18'000, 1, -70}}) {
        Desk desk({{"tone", sine(hertz, 441, 0.9, 44'100), 44'100}});
        desk.tick_for(25'000, [&](Speaker& t) { t.play_loop("tone", {.pitch = pitch}); });
        const Tone tone = tone_in(part(desk.left, 480, 24'000), hertz * pitch);
        log_line("{} Hz at pitch {}: THD+N {:.1f} dB, level {:.2f} dB", hertz, pitch, tone.rest_db,
                 20 * std::log10(tone.level / 0.9));
        EXPECT_LT(tone.rest_db, most_db);
        EXPECT_NEAR(tone.level, 0.9, 0.005);
    }
}

TEST(Resampler, ALoopSoundsAsItsRepeatsWrittenOutWould) {
    Rng rng(3);
    for (const std::uint32_t length : {1U, 7U, 300U, 2500U}) {
        Signal once(100 + length + 50);
        for (float& sample : once) sample = rng.range(-0.3f, 0.3f);
        Signal written_out;
        for (std::uint32_t n = 0; n < 12'000; ++n) written_out.push_back(once[n < 100 ? n : 100 + (n - 100) % length]);
        Desk desk(
            {{.name = "loop", .samples = once, .loop_start = 100, .loop_end = 100 + length}, {"long", written_out}});
        desk.tick_for(3000, [](Speaker& t) {
            t.play_loop("loop", {.pitch = 3.7f, .pan = -1});
            t.play("long", {.pitch = 3.7f, .pan = 1});
        });
        EXPECT_EQ(largest_difference(part(desk.left, ramp, 2600), part(desk.right, ramp, 2600)), 0) << length;
    }
}

TEST(Resampler, NoSamplesCanOverflowItsSums) {
    const audio::SincFilters& filters = audio::SincFilters::shared();
    for (std::uint64_t step = audio::one_frame; step < 70 * audio::one_frame; step += step / 12) {
        const audio::SincFilter& filter = filters.for_step(step);
        std::vector<std::int64_t> sums(static_cast<std::size_t>(filter.rows()) * audio::SincFilter::lanes);
        for (std::size_t group = 0; group < filter.groups.size(); ++group) {
            for (int tap = 0; tap < audio::SincFilter::group_taps; ++tap) {
                sums[group % filter.rows() * audio::SincFilter::lanes + tap / 2] +=
                    std::int64_t{32'768} * std::abs(filter.groups[group].weights[tap]);
            }
        }
        EXPECT_LT(std::ranges::max(sums), std::int64_t{1} << 31) << filter.taps;
    }
}

TEST(Resampler, EveryKernelGivesTheSameBits) {
    Rng rng(1);
    std::vector<std::int16_t> samples(std::size_t{2} * audio::Resampler::most_frames);
    for (std::int16_t& sample : samples) sample = static_cast<std::int16_t>(rng.integer(-32'768, 32'767));
    std::vector<audio::Resampler> resamplers;
    for (const auto& kernel : audio::Resampler::kernels())
        resamplers.emplace_back(audio::SincFilters::shared(), kernel);
    for (int trial = 0; trial < 200; ++trial) {
        const float slope = trial % 4 < 2 ? 0 : rng.range(-0.001f, 0.001f);
        const std::uint64_t step = std::uint64_t{rng.bits()} * (trial % 25 == 0 ? 380 : 3);
        audio::Run run{1U + trial % 2,         rng.bits(),        step, rng.integer(1, 256),
                       {nullptr, 0.7f, slope}, {nullptr, 0.2f, 0}};
        if (trial % 7 == 1) run.fraction = 0, run.step = audio::one_frame;
        Signal first;
        for (audio::Resampler& resampler : resamplers) {
            Signal out(512, 0.25f);
            run.left.out = out.data();
            run.right.out = out.data() + 256;
            const audio::Resampler::Plan plan = resampler.plan(run);
            run.frames = plan.frames;
            resampler.add(run, plan, &samples[samples.size() - std::size_t{run.channels} * plan.count]);
            if (first.empty()) first = out;
            ASSERT_EQ(out, first) << "trial " << trial << ", kernel " << &resampler - resamplers.data();
        }
    }
}

}  // namespace
