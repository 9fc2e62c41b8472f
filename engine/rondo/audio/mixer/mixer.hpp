#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <span>
#include <vector>

#include <rondo/audio/mixer/bus.hpp>
#include <rondo/audio/mixer/dsp/limiter.hpp>
#include <rondo/audio/mixer/tick_sync.hpp>
#include <rondo/audio/mixer/voice.hpp>

namespace rondo::audio {

/// What the mixer tells other threads.
struct MixerStatus {
    std::atomic<int> voices = 0;                  ///< Playing or held at the end of the last render.
    std::atomic<std::uint32_t> stolen = 0;        ///< Voices that gave way.
    std::atomic<std::uint32_t> refused = 0;       ///< One-shots that nothing gave way to, or whose time had passed.
    std::atomic<std::uint32_t> starved = 0;       ///< Times that a stream ran dry.
    std::atomic<std::uint32_t> oldest_clips = 0;  ///< No clips with a lower serial will be read again.
};

/// Turns commands into samples. It knows no thread, device or codec, and takes all its memory when it is made.
class Mixer {
public:
    /// How the commands' times map to samples.
    enum class Timing : bool {
        exact,  ///< Time zero is the first frame rendered; the sender keeps ahead.
        live,   ///< The sender runs on another clock: see `TickSync`.
    };

    explicit Mixer(Timing timing, const SincFilters& filters = SincFilters::shared());

    /// For one sending thread to push to.
    [[nodiscard]] CommandRing& commands() { return commands_; }
    /// For one feeding thread each to push to.
    [[nodiscard]] std::span<Stream, max_streams> streams() { return streams_; }
    /// For any thread to read.
    [[nodiscard]] const MixerStatus& status() const { return status_; }

    /// Fills `out` with interleaved stereo, `Limiter::latency` frames late. The rate may differ from call to call.
    /// It never locks, allocates, frees or waits.
    void render(std::span<float> out, int rate);
    /// The frames that have been mixed and are still inside the limiter.
    [[nodiscard]] std::array<float, std::size_t{2} * Limiter::latency> unrendered() const;

private:
    void note_arrivals();
    void mix_block(int frames, float* out);
    void drop_finished();
    [[nodiscard]] bool paused(int bus) const;
    [[nodiscard]] bool make_room(const StartVoice& start);
    [[nodiscard]] Voice* find(std::uint32_t key);

    void apply(const MarkTick&) {}
    void apply(const UseClips& use);
    void apply(const StartVoice& start);
    void apply(const ChangeVoice& change);
    void apply(const StopVoice& stop);
    void apply(const CancelShot& cancel);
    void apply(const SetBus& settings) { buses_[settings.bus].set(settings, rate_); }
    void apply(const ReverbOptions& options) { reverb_.set(options); }

    CommandRing commands_;
    std::array<Stream, max_streams> streams_;
    MixerStatus status_;

    Timing timing_;
    TickSync sync_;
    std::size_t arrived_ = 0;  ///< Commands that have been seen, and wait in the ring for their time.
    Duration now_{};
    int rate_ = 48'000;

    Resampler resampler_;
    UseClips clips_;
    std::vector<Voice> voices_;  ///< The oldest first. It never outgrows what the constructor reserves.
    std::array<Bus, detail::max_buses> buses_;
    Reverb reverb_;
    Limiter limiter_;
};

}  // namespace rondo::audio
