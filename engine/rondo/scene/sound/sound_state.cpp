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

DeclaredVoice declared(const VoiceState& voice, const SceneSounds& scene) {
    return {as_heard(voice.sound, voice.options, scene), voice.id, voice.played, voice.loop};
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

PlayedSound as_heard(AssetId sound, const SoundOptions& options, const SceneSounds& scene) {
    PlayedSound heard{sound,       options.gain,     options.pitch, options.pan,
                      options.bus, options.priority, options.cap,   options.fade};
    if (!options.position) return heard;

    const ListenerOptions& listener = scene.listener;
    const float full = listener.full_range > 0 ? listener.full_range : scene.view.size().length() / 2;
    const float silent = listener.silent_range > 0 ? listener.silent_range : 3 * full;
    const Vec2 offset = *options.position - listener.position.value_or(scene.view.center());
    if (full > 0) heard.pan = clamped(options.pan + offset.x / full, -1, 1);
    if (const float range = offset.length(); range > full) {
        // Squared, because the ear hears a straight line as a sudden end.
        const float nearness = range < silent ? (silent - range) / (silent - full) : 0;
        heard.gain *= nearness * nearness;
    }
    return heard;
}

void declare_sounds(SoundList& list, const GameSounds& game) {
    list.buses = game.buses;
    list.reverb = game.reverb;
    if (!game.music) return;
    DeclaredVoice& music = list.voices.emplace_back(declared(*game.music, {}));
    music.priority = std::numeric_limits<int>::max();
    music.music = true;
}

void declare_sounds(SoundList& list, const SceneSounds& scene, bool running) {
    for (const VoiceState& voice : scene.voices) list.voices.emplace_back(declared(voice, scene)).held = !running;
}

}  // namespace rondo::detail
