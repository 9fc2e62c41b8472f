#include <algorithm>

#include <rondo/scene/sound/listeners.hpp>

namespace rondo::detail {
namespace {

void pan_sound(PlayedSound& sound, const std::vector<SceneListener>& listeners, Rect view) {
    if (!sound.position) return;
    const auto found = std::ranges::find(listeners, sound.listener, &SceneListener::scene);
    const ListenerOptions listener = found == listeners.end() ? ListenerOptions() : found->options;
    const float full = listener.full_range > 0 ? listener.full_range : view.size().length() / 2;
    const float silent = listener.silent_range > 0 ? listener.silent_range : 3 * full;
    const Vec2 offset = *sound.position - listener.position.value_or(view.center());
    if (full > 0) sound.pan = clamped(sound.pan + offset.x / full, -1, 1);
    if (const float range = offset.length(); range > full) {
        // Squared, because the ear hears a straight line as a sudden end.
        const float nearness = range < silent ? (silent - range) / (silent - full) : 0;
        sound.gain *= nearness * nearness;
    }
}

}  // namespace

void pan_sounds(SoundList& list, const std::vector<SceneListener>& listeners, Rect view) {
    for (PlayedSound& shot : list.shots) pan_sound(shot, listeners, view);
    for (DeclaredVoice& voice : list.voices) pan_sound(voice, listeners, view);
}

}  // namespace rondo::detail
