#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include <rondo/audio/bus_table.hpp>
#include <rondo/audio/stream_source.hpp>

namespace rondo::audio {

/// Turns sound lists into the mixer's commands, on the game's thread. It remembers what it has sent and sends only
/// the difference, so whatever did not fit in the ring is sent on a later tick.
class VoiceScheduler {
public:
    /// Borrows the ring and the streamer.
    VoiceScheduler(const SoundBank& bank, CommandRing& ring, StreamSource& streamer);

    /// Sends a tick's sounds, to take effect at `time`, which never goes back.
    void submit(const SoundList& list, Duration time);
    /// Sends the player's own factor for a bus.
    void set_volume(AssetId bus, float volume);
    /// Plays from another bank as of the next tick, if it differs. Only the one-shots of a changed sound end.
    void set_bank(const SoundBank& bank);
    /// On the next tick, moves each long-lived voice to the place that the game has it at. Call it after ticks that
    /// were run and not submitted, since the mixer has stood still for those.
    void catch_up() { behind_ = true; }
    /// Frees the banks that the mixer has finished with: see `MixerStatus::oldest_clips`.
    void free_banks_before(std::uint32_t serial);

    /// One-shots for which there was no room in the ring, or no stream.
    [[nodiscard]] std::uint32_t dropped() const { return dropped_; }
    /// Banks that it keeps alive.
    [[nodiscard]] int banks() const { return static_cast<int>(banks_.size()); }

private:
    struct LoadedBank {
        SoundBank bank;
        std::vector<Clip> clips;
        std::vector<std::uint32_t> places;  ///< See `UseClips`.
        std::uint32_t serial = 0;
    };
    /// A long-lived voice that the mixer has been told to play.
    struct SentVoice {
        std::uint32_t key = 0;
        DeclaredVoice as_started;
        VoiceSettings settings;
        std::uint64_t submission = 0;  ///< The last that declared it.
    };
    /// A one-shot that must not be doubled if its tick comes again soon.
    struct HeardShot {
        Duration until;
        std::uint64_t submission = 0;
    };

    void load_next_bank();
    void choose_voices(const SoundList& list);
    void stop_voices(const SoundList& list);
    void start_or_change(const DeclaredVoice& voice);
    void play_shots(const SoundList& list, Duration time);
    /// Adds the command, after filling in what the sound says. False if it needs a stream and only `spare` are free.
    bool start(const PlayedSound& sound, int index, StartVoice command, int spare);
    [[nodiscard]] const SoundBank& bank() const { return banks_.back().bank; }

    CommandBatch batch_;
    StreamSource* streamer_;
    BusTable buses_;
    std::vector<LoadedBank> banks_;  ///< The last is in use.
    SoundBank offered_;              ///< The last that it was given.
    std::optional<SoundBank> next_bank_;
    std::vector<const DeclaredVoice*> chosen_;
    std::map<VoiceId, SentVoice> sent_;
    std::map<std::pair<std::uint64_t, AssetId>, HeardShot> heard_;  ///< By tick and sound.
    std::uint64_t submission_ = 0;
    std::uint64_t last_tick_ = 0;
    std::uint32_t last_key_ = 0;
    std::uint32_t dropped_ = 0;
    bool behind_ = false;
};

}  // namespace rondo::audio
