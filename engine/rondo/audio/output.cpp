#include <rondo/audio/director.hpp>
#include <rondo/audio/mixer/mixer.hpp>
#include <rondo/audio/output.hpp>
#include <rondo/audio/steady_clock.hpp>
#include <rondo/audio/streamer.hpp>
#include <rondo/platform/periodic_thread.hpp>

namespace rondo::audio {

class Output::Parts final : public platform::AudioSource {
public:
    Parts(const SoundBank& bank, std::unique_ptr<platform::AudioDevice> device)
        : director(bank, mixer.commands(), streamer), device_(std::move(device)) {
        RONDO_ASSERT(device_ != nullptr, "an Output needs a device; for silence, give it platform::open_null_audio()");
        device_->start(*this);
    }

    void render(std::span<float> out, int rate) override { mixer.render(out, rate); }

    Mixer mixer{Mixer::Timing::live};
    Streamer streamer{mixer.streams()};
    Director director;
    SteadyClock clock;

private:
    // Last, so that they are joined first.
    platform::PeriodicThread decoding_{20_ms, [this] { streamer.refill(); }};
    std::unique_ptr<platform::AudioDevice> device_;
};

Output::Output(const SoundBank& bank, std::unique_ptr<platform::AudioDevice> device)
    : parts_(std::make_unique<Parts>(bank, std::move(device))) {}

Output::~Output() = default;

void Output::submit(const SoundList& list) {
    parts_->director.free_banks_before(parts_->mixer.status().oldest_clips.load(std::memory_order_acquire));
    parts_->director.submit(list, parts_->clock.time_of(list));
}

void Output::set_volume(HashedName bus, float volume) { parts_->director.set_volume(bus, volume); }

void Output::set_bank(const SoundBank& bank) { parts_->director.set_bank(bank); }

Stats Output::stats() const {
    const MixerStatus& status = parts_->mixer.status();
    return {.voices = status.voices,
            .banks = parts_->director.banks(),
            .dropped = parts_->director.dropped(),
            .refused = status.refused,
            .stolen = status.stolen,
            .starved = status.starved};
}

}  // namespace rondo::audio
