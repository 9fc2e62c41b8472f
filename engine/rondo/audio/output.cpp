#include <rondo/audio/mixer/mixer.hpp>
#include <rondo/audio/output.hpp>
#include <rondo/audio/steady_clock.hpp>
#include <rondo/audio/streamer.hpp>
#include <rondo/audio/voice_scheduler.hpp>
#include <rondo/platform/periodic_thread.hpp>

namespace rondo::audio {

class Output::Impl final : public platform::AudioSource {
public:
    Impl(const SoundBank& bank, std::unique_ptr<platform::AudioDevice> device)
        : scheduler(bank, mixer.commands(), streamer), device_(std::move(device)) {
        RONDO_ASSERT(device_ != nullptr, "an Output needs a device; for silence, give it platform::open_null_audio()");
        device_->start(*this);
    }

    void render(std::span<float> out, int rate) override { mixer.render(out, rate); }

    Mixer mixer{Mixer::Timing::live};
    Streamer streamer{mixer.streams()};
    VoiceScheduler scheduler;
    SteadyClock clock;

private:
    // Last, so that they are joined first.
    platform::PeriodicThread decoding_{20_ms, [this] { streamer.refill(); }};
    std::unique_ptr<platform::AudioDevice> device_;
};

Output::Output(const SoundBank& bank, std::unique_ptr<platform::AudioDevice> device)
    : impl_(std::make_unique<Impl>(bank, std::move(device))) {}

Output::~Output() = default;

void Output::submit(const SoundList& list) {
    impl_->scheduler.free_banks_before(impl_->mixer.status().oldest_clips.load(std::memory_order_acquire));
    impl_->scheduler.submit(list, impl_->clock.time_of(list));
}

void Output::set_volume(HashedName bus, float volume) { impl_->scheduler.set_volume(bus, volume); }

void Output::set_bank(const SoundBank& bank) { impl_->scheduler.set_bank(bank); }

Stats Output::stats() const {
    const MixerStatus& status = impl_->mixer.status();
    return {.voices = status.voices,
            .banks = impl_->scheduler.banks(),
            .dropped = impl_->scheduler.dropped(),
            .refused = status.refused,
            .stolen = status.stolen,
            .starved = status.starved};
}

}  // namespace rondo::audio
