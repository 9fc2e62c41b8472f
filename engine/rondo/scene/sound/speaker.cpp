#include <algorithm>

#include <rondo/scene/sound/speaker.hpp>

namespace rondo {
namespace {

auto find_voice(std::vector<detail::VoiceState>& voices, VoiceId id) {
    const auto found = std::ranges::lower_bound(voices, id, {}, &detail::VoiceState::id);
    return found != voices.end() && found->id == id ? found : voices.end();
}

bool is_own_bus(const DeclaredBus& bus) {
    return bus.name != AssetId("master") && bus.name != AssetId("music") && bus.name != AssetId("effects");
}

}  // namespace

Speaker::Speaker(SoundList& list, const SoundBank& bank, detail::GameSounds& game, detail::SceneSounds& scene,
                 std::uint32_t serial, std::vector<detail::SceneListener>& listeners)
    : sound_list_(&list),
      sound_bank_(&bank),
      game_sounds_(&game),
      scene_sounds_(&scene),
      serial_(serial),
      listeners_(&listeners) {
    detail::advance_sounds(list, game, scene);
}

void Speaker::play(HashedName sound, const SoundOptions& options) {
    static_cast<void>(sound_length(sound));  // logs a missing name here, where its text is still known
    sound_list_->shots.push_back(detail::played_sound(sound, options, serial_));
}

detail::VoiceState Speaker::new_voice(HashedName sound, const SoundOptions& options, bool loop) {
    const VoiceId id{++game_sounds_->voices_started};
    return {.id = id, .sound = sound, .options = options, .loop = loop, .length = sound_length(sound)};
}

VoiceId Speaker::play_loop(HashedName sound, const SoundOptions& options) {
    return scene_sounds_->voices.emplace_back(new_voice(sound, options, true)).id;
}

VoiceId Speaker::play_voice(HashedName sound, const SoundOptions& options) {
    return scene_sounds_->voices.emplace_back(new_voice(sound, options, false)).id;
}

SoundOptions& Speaker::voice(VoiceId id) {
    const auto found = find_voice(scene_sounds_->voices, id);
    if (found != scene_sounds_->voices.end()) return found->options;
    ended_voice_ = {};
    return ended_voice_;
}

void Speaker::stop_voice(VoiceId id, Duration fade) {
    const auto found = find_voice(scene_sounds_->voices, id);
    if (found == scene_sounds_->voices.end()) return;
    scene_sounds_->voices.erase(found);
    sound_list_->stops.push_back({id, fade});
}

bool Speaker::is_playing(VoiceId id) const {
    return find_voice(scene_sounds_->voices, id) != scene_sounds_->voices.end();
}

void Speaker::play_music(HashedName music, const MusicOptions& options) {
    const SoundOptions sound{.gain = options.gain, .pitch = options.pitch, .bus = options.bus, .fade = options.fade};
    auto& playing = game_sounds_->music;
    if (playing && playing->sound == AssetId(music) && playing->loop == options.loop) {
        playing->options = sound;
        return;
    }
    stop_music(options.fade);
    playing = new_voice(music, sound, options.loop);
}

void Speaker::stop_music(Duration fade) {
    if (game_sounds_->music) sound_list_->stops.push_back({game_sounds_->music->id, fade});
    game_sounds_->music.reset();
}

AssetId Speaker::current_music() const { return game_sounds_->music ? game_sounds_->music->sound : AssetId(); }

Duration Speaker::music_time() const { return game_sounds_->music ? game_sounds_->music->played : Duration(); }

ListenerOptions& Speaker::listener() {
    const auto found = std::ranges::find(*listeners_, serial_, &detail::SceneListener::scene);
    return found != listeners_->end() ? found->options : listeners_->emplace_back(serial_).options;
}

BusOptions& Speaker::bus(HashedName name) {
    auto& buses = game_sounds_->buses;
    buses.reserve(detail::max_buses);  // so that naming a second bus does not move the first
    const auto found = std::ranges::find(buses, AssetId(name), &DeclaredBus::name);
    if (found != buses.end()) return found->options;
    buses.push_back({.name = name});
    constexpr int most = detail::max_buses - 3;
    RONDO_ASSERT(std::ranges::count_if(buses, is_own_bus) <= most,
                 "the bus '{}' is one too many: a game has at most {} of its own, so let sounds share one", name.text,
                 most);
    return buses.back().options;
}

}  // namespace rondo
