#pragma once

#include <rondo/assets/sound_bank.hpp>
#include <rondo/scene/sound/listeners.hpp>
#include <rondo/scene/sound/sound_state.hpp>

namespace rondo {

/// Every sound call that a game makes; `Tick` is one. It only writes plain values, so it never waits for a device.
/// A missing name is logged once and is silent. Use a reference that a call returns at once, and do not keep it.
class Speaker {
public:
    /// Borrows its arguments. Make one for each running scene on every tick: that is what moves its voices on.
    Speaker(SoundList& list, const SoundBank& bank, detail::GameSounds& game, detail::SceneSounds& scene,
            std::uint32_t serial, std::vector<detail::SceneListener>& listeners);

    /// Plays a sound once, from this tick's first sample. It plays to its end even if the scene ends.
    void play(HashedName sound, const SoundOptions& options = {});

    /// Repeats a sound until it is stopped or the scene ends. It holds still while the scene is paused.
    VoiceId play_loop(HashedName sound, const SoundOptions& options = {});
    /// Like `play_loop`, but plays the sound once: for a spoken line, or anything else that may be cut short.
    VoiceId play_voice(HashedName sound, const SoundOptions& options = {});
    /// The options of one of this scene's voices, to change: `t.voice(engine).pitch = 2`. Harmless if it has ended.
    [[nodiscard]] SoundOptions& voice(VoiceId id);
    /// Fades a voice out, over 5 ms at least. Harmless if it has ended.
    void stop_voice(VoiceId id, Duration fade = {});
    /// Whether one of this scene's voices goes on. It goes by the game's clock, so it is the same everywhere.
    [[nodiscard]] bool is_playing(VoiceId id) const;

    /// Cross-fades to this music, which outlives the scene. If it is playing already, only its options change.
    void play_music(HashedName music, const MusicOptions& options = {});
    /// Fades the music out, over 5 ms at least.
    void stop_music(Duration fade = {});
    /// The music's name; empty if there is none, or if it has ended.
    [[nodiscard]] AssetId current_music() const;
    /// How much of the music has passed by the game's clock, repeats included; zero if there is none.
    [[nodiscard]] Duration music_time() const;

    /// A bus's settings, to change: `t.bus("music").low_pass = 800`. They outlive the scene.
    [[nodiscard]] BusOptions& bus(HashedName name);
    /// The reverb's settings, to change. They outlive the scene.
    [[nodiscard]] ReverbOptions& reverb() { return game_sounds_->reverb; }
    /// This scene's listener, to change: `t.listener().position = ship.pos`. It is the seat's, so it is not hashed.
    [[nodiscard]] ListenerOptions& listener();

    /// How long a sound lasts at pitch 1.
    [[nodiscard]] Duration sound_length(HashedName sound) const { return sound_bank_->length(sound); }

private:
    detail::VoiceState new_voice(HashedName sound, const SoundOptions& options, bool loop);

    SoundList* sound_list_;
    const SoundBank* sound_bank_;
    detail::GameSounds* game_sounds_;
    detail::SceneSounds* scene_sounds_;
    std::uint32_t serial_;
    std::vector<detail::SceneListener>* listeners_;
    SoundOptions ended_voice_;
};

}  // namespace rondo
