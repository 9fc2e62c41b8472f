#pragma once

#include <cstdint>
#include <memory>

#include <rondo/assets/sound_bank.hpp>
#include <rondo/frame/sound/sound_list.hpp>
#include <rondo/platform/audio_device.hpp>

namespace rondo::audio {

/// How sound is doing. The counts run from the start.
struct Stats {
    int voices = 0;             ///< Playing or held now.
    int banks = 0;              ///< Kept alive: the one in use, and any that a fading voice still reads.
    std::uint32_t dropped = 0;  ///< One-shots for which there was no room in the ring, or no stream.
    std::uint32_t refused = 0;  ///< One-shots that no voice gave way to, or that came while the device stood still.
    std::uint32_t stolen = 0;   ///< Voices that gave way.
    std::uint32_t starved = 0;  ///< Times that the decoder fell behind, and a stream had to wait.
};

/// Plays a live game's sound on a device. Call it from one thread, which it never makes wait for another.
class Output {
public:
    /// Starts the device, and a thread that decodes music. It keeps its own copy of the bank.
    Output(const SoundBank& bank, std::unique_ptr<platform::AudioDevice> device);
    /// Joins both threads before anything that they read is freed.
    ~Output();

    /// Plays a tick's sounds. Call it once after each live tick, and not for the ticks that a seek runs through.
    void submit(const SoundList& list);
    /// The player's own volume for a bus, usually from 0 to 1. It multiplies the game's, and needs no tick.
    void set_volume(HashedName bus, float volume);
    /// Plays from another bank as of the next tick, and frees the old one once the audio thread has let go of it.
    void set_bank(const SoundBank& bank);

    /// Not on a page, whose mixer is out of reach.
    [[nodiscard]] Stats stats() const;

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace rondo::audio
