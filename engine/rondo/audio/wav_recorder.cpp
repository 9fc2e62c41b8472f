#include <algorithm>
#include <utility>

#include <rondo/audio/mixer/mixer.hpp>
#include <rondo/audio/pcm.hpp>
#include <rondo/audio/streamer.hpp>
#include <rondo/audio/voice_scheduler.hpp>
#include <rondo/audio/wav_recorder.hpp>

namespace rondo::audio {

struct WavRecorder::Impl {
    explicit Impl(const SoundBank& bank) : scheduler(bank, mixer.commands(), streamer) {}

    Mixer mixer{Mixer::Timing::exact};
    Streamer streamer{mixer.streams()};
    VoiceScheduler scheduler;
    Duration length{};
    std::vector<std::int16_t> samples;
    bool full = false;
};

WavRecorder::WavRecorder(const SoundBank& bank) : impl_(std::make_unique<Impl>(bank)) {}

WavRecorder::~WavRecorder() = default;

void WavRecorder::submit(const SoundList& list, Duration tick_length) {
    RONDO_ASSERT(tick_length >= Duration{},
                 "a tick cannot have a negative length; after a rewind, submit its usual one");
    Impl& recorder = *impl_;
    if (recorder.full || tick_length > max_length - recorder.length) {
        if (!std::exchange(recorder.full, true))
            log_line("warning: the recorded sound ends at 6 hours, all that a WAV file holds");
        return;
    }
    recorder.scheduler.submit(list, recorder.length);
    recorder.length += tick_length;

    constexpr std::int64_t frame_flicks = Duration::per_second / rate;
    const auto wanted = static_cast<std::size_t>(2 * ((recorder.length.flicks + frame_flicks - 1) / frame_flicks));
    std::array<float, std::size_t{2} * block_frames> block{};
    while (recorder.samples.size() < wanted) {
        const auto part = std::span(block).first(std::min(block.size(), wanted - recorder.samples.size()));
        recorder.streamer.refill();
        recorder.mixer.render(part, rate);
        for (const float sample : part) recorder.samples.push_back(to_pcm16(sample));
    }
}

void WavRecorder::set_bank(const SoundBank& bank) {
    impl_->scheduler.free_banks_before(impl_->mixer.status().oldest_clips);
    impl_->scheduler.set_bank(bank);
}

Bytes WavRecorder::wav() const {
    constexpr std::uint16_t frame_bytes = 2 * sizeof(std::int16_t);
    const std::span<const std::int16_t> samples = impl_->samples;
    const auto data_bytes = static_cast<std::uint32_t>(samples.size_bytes());

    detail::ByteWriter file;
    file.put_bytes(bytes_of("RIFF"));
    file.put<std::uint32_t>(36 + data_bytes);
    file.put_bytes(bytes_of("WAVEfmt "));
    file.put<std::uint32_t>(16);  // the size of this chunk
    file.put<std::uint16_t>(1);   // whole-number samples
    file.put<std::uint16_t>(2);   // channels
    file.put<std::uint32_t>(rate);
    file.put<std::uint32_t>(rate * frame_bytes);
    file.put<std::uint16_t>(frame_bytes);
    file.put<std::uint16_t>(16);  // bits in a sample
    file.put_bytes(bytes_of("data"));
    file.put<std::uint32_t>(data_bytes);

    // The limiter's delay is cut from the front and what it still holds is added, so that ticks keep their samples.
    const auto unrendered = impl_->mixer.unrendered();
    const std::size_t delayed = std::min(samples.size(), unrendered.size());
    file.put_bytes(std::as_bytes(samples.subspan(delayed)));
    for (const float sample : std::span(unrendered).last(delayed)) file.put(to_pcm16(sample));
    return file.take();
}

}  // namespace rondo::audio
