#include <limits>

#include <rondo/scene/sound/sound_state.hpp>

namespace rondo::detail {
namespace {

void advance(VoiceState& voice, Duration elapsed, const GameSounds& game) {
    for (const DeclaredBus& bus : game.buses) {
        if (bus.options.paused && (bus.name == voice.options.bus || bus.name == AssetId("master"))) return;
    }
    voice.played += elapsed * playable_pitch(voice.options.pitch);
}

bool has_ended(const VoiceState& voice) { return !voice.loop && voice.played >= voice.length; }

DeclaredVoice declared(const VoiceState& voice, std::uint32_t serial) {
    return {played_sound(voice.sound, voice.options, serial), voice.id, voice.played, voice.loop};
}

}  // namespace

void advance_sounds(const SoundList& list, GameSounds& game, SceneSounds& scene) {
    if (game.music && list.start > game.time) {
        advance(*game.music, list.start - game.time, game);
        if (has_ended(*game.music)) game.music.reset();
    }
    game.time = list.start;

    if (list.tick == scene.tick + 1) {
        for (VoiceState& voice : scene.voices) advance(voice, list.start - scene.time, game);
        std::erase_if(scene.voices, has_ended);
    }
    scene.tick = list.tick;
    scene.time = list.start;
}

PlayedSound played_sound(AssetId sound, const SoundOptions& options, std::uint32_t serial) {
    return {sound,       options.gain, options.pitch,    options.pan, options.bus, options.priority,
            options.cap, options.fade, options.position, serial};
}

void declare_sounds(SoundList& list, const GameSounds& game) {
    list.buses = game.buses;
    list.reverb = game.reverb;
    if (!game.music) return;
    DeclaredVoice& music = list.voices.emplace_back(declared(*game.music, 0));
    music.priority = std::numeric_limits<int>::max();
    music.music = true;
}

void declare_sounds(SoundList& list, const SceneSounds& scene, std::uint32_t serial, bool running) {
    for (const VoiceState& voice : scene.voices) list.voices.emplace_back(declared(voice, serial)).held = !running;
}

}  // namespace rondo::detail
