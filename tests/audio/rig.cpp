#include "audio/rig.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <rondo/audio/pcm.hpp>
#include <rondo/pak/pak_writer.hpp>

#include "sounds/vorbis_encoder.hpp"

namespace test {
namespace {

using namespace rondo;

constexpr double turn = 2 * std::numbers::pi;

class HandDevice final : public platform::AudioDevice {
public:
    explicit HandDevice(platform::AudioSource*& slot) : slot_(&slot) {}
    void start(platform::AudioSource& source) override { *slot_ = &source; }

private:
    platform::AudioSource** slot_;
};

Expected<SoundBank> open(const detail::PakWriter& writer) {
    return SoundBank::open(detail::Pak::open(writer.finish().value(), "test.pak").value());
}

}  // namespace

Bytes entry_of(const Sound& sound) {
    const auto frames = static_cast<std::uint32_t>(sound.samples.size() / sound.channels);
    cook::DecodedSound decoded{{sound.streamed ? detail::SoundEncoding::vorbis : detail::SoundEncoding::pcm16,
                                sound.channels, sound.rate, frames, sound.loop_start,
                                sound.loop_end != 0 ? sound.loop_end : frames}};
    for (const float sample : sound.samples) decoded.samples.push_back(audio::to_pcm16(sample));
    detail::ByteWriter entry;
    entry.put(decoded.header);
    if (sound.streamed) {
        entry.put_bytes(cook::encode_vorbis(decoded).value());
    } else {
        entry.put_bytes(std::as_bytes(std::span(decoded.samples)));
    }
    return entry.take();
}

Expected<SoundBank> bank_of_entry(const std::string& name, const Bytes& entry) {
    detail::PakWriter writer;
    writer.add(detail::sound_kind, name, entry);
    return open(writer);
}

SoundBank bank_of(const std::vector<Sound>& sounds) {
    detail::PakWriter writer;
    for (const Sound& sound : sounds) writer.add(detail::sound_kind, sound.name, entry_of(sound));
    return open(writer).value();
}

Signal sine(double hertz, int frames, double level, int rate) {
    Signal signal(frames);
    for (int i = 0; i < frames; ++i) signal[i] = static_cast<float>(level * std::sin(turn * hertz * i / rate));
    return signal;
}

Signal staircase(int frames) {
    Signal signal(frames);
    for (int i = 0; i < frames; ++i) signal[i] = static_cast<float>(i + 1) / 32'768;
    return signal;
}

SignalView part(const Signal& signal, int from, int count) {
    RONDO_ASSERT(from >= 0 && from + count <= std::ssize(signal), "only {} frames were rendered", signal.size());
    return SignalView(signal).subspan(from, count);
}

float peak(SignalView signal) {
    float most = 0;
    for (const float sample : signal) most = std::isnan(sample) ? INFINITY : std::max(most, std::abs(sample));
    return most;
}

double rms(SignalView signal) {
    double sum = 0;
    for (const double sample : signal) sum += sample * sample;
    return std::sqrt(sum / static_cast<double>(signal.size()));
}

float largest_jump(SignalView signal) { return largest_difference(signal.subspan(1), signal); }

float largest_difference(SignalView a, SignalView b) {
    Signal differences(a.begin(), a.end());
    for (std::size_t i = 0; i < a.size(); ++i) differences[i] -= b[i];
    return peak(differences);
}

std::vector<int> onsets(SignalView signal) {
    std::vector<int> frames;
    for (int i = 0; i < std::ssize(signal); ++i) {
        if (signal[i] != 0 && (i == 0 || signal[i - 1] == 0)) frames.push_back(i);
    }
    return frames;
}

double frequency(SignalView signal, int rate) {
    std::vector<double> crossings;
    for (int i = 1; i < std::ssize(signal); ++i) {
        const double before = signal[i - 1];
        if (before < 0 && signal[i] >= 0) crossings.push_back(i + before / (before - signal[i]));
    }
    if (crossings.size() < 2) return 0;
    return static_cast<double>(crossings.size() - 1) * rate / (crossings.back() - crossings.front());
}

Tone tone_in(SignalView signal, double hertz, int rate) {
    const auto sin_at = [&](int i) { return std::sin(turn * hertz * i / rate); };
    const auto cos_at = [&](int i) { return std::cos(turn * hertz * i / rate); };
    double ss = 0;
    double cc = 0;
    double sc = 0;
    double xs = 0;
    double xc = 0;
    for (int i = 0; i < std::ssize(signal); ++i) {
        const double s = sin_at(i);
        const double c = cos_at(i);
        ss += s * s, cc += c * c, sc += s * c, xs += signal[i] * s, xc += signal[i] * c;
    }
    const double a = (xs * cc - xc * sc) / (ss * cc - sc * sc);
    const double b = (xc * ss - xs * sc) / (ss * cc - sc * sc);
    Signal rest(signal.begin(), signal.end());
    for (int i = 0; i < std::ssize(rest); ++i) rest[i] = static_cast<float>(rest[i] - a * sin_at(i) - b * cos_at(i));
    const double level = std::hypot(a, b);
    return {level, 20 * std::log10(rms(rest) / (level / std::numbers::sqrt2))};
}

const SoundList& Game::tick(const Update& update) {
    list.begin(list.tick + 1, tick_length * static_cast<double>(list.tick));
    detail::SceneSounds above;
    Speaker speaker(list, bank, sounds, running ? scene : above, running ? 1 : 2, listeners);
    if (update) update(speaker);
    detail::declare_sounds(list, sounds);
    detail::declare_sounds(list, scene, 1, running);
    detail::pan_sounds(list, listeners, {0, 0, 640, 480});
    return list;
}

void Heard::append(SignalView stereo) {
    for (std::size_t i = 0; i < stereo.size(); i += 2) {
        if (skip > 0) {
            --skip;
            continue;
        }
        left.push_back(stereo[i]);
        right.push_back(stereo[i + 1]);
    }
}

Desk::Desk(const std::vector<Sound>& sounds)
    : Heard{.skip = audio::Limiter::latency},
      game{bank_of(sounds)},
      scheduler_(game.bank, mixer.commands(), streamer_) {}

void Desk::tick(const Update& update) { tick_for(tick_frames, update); }

void Desk::wait(int ticks) {
    for (int i = 0; i < ticks; ++i) tick();
}

void Desk::miss(int ticks) {
    for (int i = 0; i < ticks; ++i) game.tick();
    scheduler_.catch_up();
}

void Desk::tick_for(int frames, const Update& update) {
    scheduler_.submit(game.tick(update), time_);
    time_ += seconds(frames / 48'000.0);
    for (; frames > 0; frames -= 256) {
        if (decoding) streamer_.refill();
        Signal block(std::size_t{2} * std::min(frames, 256), 1);
        mixer.render(block, 48'000);
        append(block);
    }
}

Live::Live(const std::vector<Sound>& sounds)
    : game{bank_of(sounds)}, output(game.bank, std::make_unique<HandDevice>(source_)) {}

void Live::pull(int frames, int rate) {
    Signal block(std::size_t{2} * frames, 1);
    source_->render(block, rate);
    append(block);
}

void Live::play(int ticks, const Update& update) {
    for (int i = 0; i < ticks; ++i) {
        tick(update);
        pull(tick_frames);
    }
}

}  // namespace test
