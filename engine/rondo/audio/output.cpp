#include <optional>

#include <rondo/audio/director.hpp>
#include <rondo/audio/mixer/mixer.hpp>
#include <rondo/audio/output.hpp>
#include <rondo/platform/periodic_thread.hpp>

namespace rondo::audio {
namespace {

/// The game's clock with its jumps taken out: a tick that follows a rewind or a seek comes one tick after the last.
class SteadyClock {
public:
    Duration time_of(const SoundList& list) {
        if (last_tick_ && list.tick != *last_tick_) {
            const Duration step = list.start - last_start_;
            if (list.tick == *last_tick_ + 1 && step >= Duration{} && step <= 1_s) tick_length_ = step;
            time_ += tick_length_;
        }
        last_tick_ = list.tick;
        last_start_ = list.start;
        return time_;
    }

private:
    std::optional<std::uint64_t> last_tick_;
    Duration last_start_{};
    Duration tick_length_ = 1_s / 60;
    Duration time_{};
};

}  // namespace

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
