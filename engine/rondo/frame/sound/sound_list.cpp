#include <rondo/frame/sound/sound_list.hpp>

namespace rondo {
namespace {

template <class Sound>
const Sound* first_of(const std::vector<Sound>& sounds, AssetId name) {
    for (const Sound& each : sounds) {
        if (each.sound == name) return &each;
    }
    return nullptr;
}

}  // namespace

void SoundList::begin(std::uint64_t new_tick, Duration new_start) {
    tick = new_tick;
    start = new_start;
    shots.clear();
    voices.clear();
    stops.clear();
    buses.clear();
    reverb = {};
    cancelled.clear();
}

int SoundList::count(HashedName sound) const {
    int times = 0;
    for (const PlayedSound& each : shots) times += each.sound.hash() == sound.hash ? 1 : 0;
    return times;
}

const PlayedSound* SoundList::shot(HashedName sound) const { return first_of(shots, sound); }

const DeclaredVoice* SoundList::voice(HashedName sound) const { return first_of(voices, sound); }

AssetId SoundList::music() const {
    for (const DeclaredVoice& each : voices) {
        if (each.music) return each.sound;
    }
    return {};
}

BusOptions SoundList::bus(HashedName name) const {
    for (const DeclaredBus& each : buses) {
        if (each.name.hash() == name.hash) return each.options;
    }
    return {};
}

}  // namespace rondo
