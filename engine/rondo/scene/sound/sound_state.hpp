#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <rondo/frame/sound/sound_list.hpp>

// Music, loops and buses are part of the game's state, so they are right after any load, rewind or seek.
namespace rondo::detail {

/// One long-lived voice.
struct VoiceState {
    VoiceId id{};
    AssetId sound{};
    SoundOptions options{};
    bool loop = false;
    Duration length{};  ///< Of the sound, at pitch 1.
    Duration played{};  ///< How much of the sound has passed, repeats included.
};

/// The sound that belongs to the whole game.
struct GameSounds {
    std::optional<VoiceState> music{};
    std::vector<DeclaredBus> buses{};
    ReverbOptions reverb{};
    std::uint32_t voices_started = 0;
    Duration time{};  ///< The game's clock when `music` was last advanced.
};

/// The sound that belongs to one scene, and ends with it.
struct SceneSounds {
    std::vector<VoiceState> voices{};  ///< In order of their ids.
    std::uint64_t tick = 0;  ///< The tick in which `voices` were last advanced. They hold still in any that is skipped.
    Duration time{};         ///< The game's clock at the start of that tick.
};

/// Moves the voices on to the start of the list's tick, and forgets those that have ended. Twice is the same as once.
void advance_sounds(const SoundList& list, GameSounds& game, SceneSounds& scene);

/// A sound of the scene with this serial, as it leaves the tick.
[[nodiscard]] PlayedSound played_sound(AssetId sound, const SoundOptions& options, std::uint32_t serial);

/// Adds the music, the buses and the reverb to a tick's list.
void declare_sounds(SoundList& list, const GameSounds& game);
/// Adds a scene's voices to a tick's list; they are held unless the scene is running.
void declare_sounds(SoundList& list, const SceneSounds& scene, std::uint32_t serial, bool running);

}  // namespace rondo::detail
