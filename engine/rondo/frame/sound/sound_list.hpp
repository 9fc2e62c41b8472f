#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <rondo/frame/sound/sound_options.hpp>

namespace rondo {

/// A sound that a tick plays; `SoundOptions` gives the units. By the time that a test or the mixer has it, the seat has
/// worked its position into its gain and pan.
struct PlayedSound {
    AssetId sound{};
    float gain = 1;
    float pitch = 1;
    float pan = 0;
    AssetId bus = "effects";
    int priority = 0;
    int cap = 8;
    Duration fade{};
    std::optional<Vec2> position{};  ///< In the world.
    std::uint32_t listener = 0;      ///< The serial of the scene whose listener hears it.
    std::uint32_t serial = 0;        ///< Of a one-shot that a rollback may yet cancel; otherwise 0.
    Duration late{};                 ///< How long ago a one-shot that a rollback has found should have begun.
};

/// A loop, a piece of music or another long-lived voice that should be sounding in this tick.
struct DeclaredVoice : PlayedSound {
    VoiceId id{};
    Duration played{};   ///< How much of the sound had passed at the tick's start, repeats included.
    bool loop = false;   ///< Whether it repeats until it is stopped.
    bool held = false;   ///< Whether its scene is paused.
    bool music = false;  ///< Whether it is the game's music.
};

/// A voice that was stopped in this tick. Any voice that is no longer declared stops; this only says how slowly.
struct StoppedVoice {
    VoiceId id{};
    Duration fade{};
};

/// A bus that the game has set.
struct DeclaredBus {
    AssetId name{};
    BusOptions options{};
};

/// All that one tick says about sound. One-shots are events; voices and buses are declared whole on every tick.
struct SoundList {
    std::uint64_t tick = 0;
    Duration start{};  ///< The game's clock at the tick's start, which is when its sounds start.
    std::vector<PlayedSound> shots{};
    std::vector<DeclaredVoice> voices{};
    std::vector<StoppedVoice> stops{};
    std::vector<DeclaredBus> buses{};
    ReverbOptions reverb{};
    std::vector<std::uint32_t> cancelled{};  ///< The serials of earlier one-shots that a rollback has undone.

    /// Empties the list for a new tick, and keeps its memory.
    void begin(std::uint64_t new_tick, Duration new_start);

    /// Whether this tick played that one-shot.
    [[nodiscard]] bool played(HashedName sound) const { return shot(sound) != nullptr; }
    /// How many times this tick played that one-shot.
    [[nodiscard]] int count(HashedName sound) const;
    /// This tick's first one-shot of that sound, or null.
    [[nodiscard]] const PlayedSound* shot(HashedName sound) const;
    /// The first long-lived voice of that sound, or null.
    [[nodiscard]] const DeclaredVoice* voice(HashedName sound) const;
    /// The music's name; empty if there is none.
    [[nodiscard]] AssetId music() const;
    /// A bus's settings: the defaults unless the game has set them.
    [[nodiscard]] BusOptions bus(HashedName name) const;
};

}  // namespace rondo
