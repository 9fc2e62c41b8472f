#pragma once

#include <vector>

#include <rondo/audio/command_batch.hpp>
#include <rondo/frame/sound/sound_list.hpp>

namespace rondo::audio {

/// Gives each bus's name a place in the mixer, and keeps the mixer's buses and reverb as they were last declared.
class BusTable {
public:
    BusTable();

    /// A bus's place, which it is given on first use. Once all are taken, further names share "effects".
    [[nodiscard]] int place_of(AssetId name);
    /// Takes a tick's settings. A bus that it leaves out goes back to the defaults.
    void declare(const SoundList& list);
    /// The player's own factor for a bus.
    void set_player_volume(AssetId name, float volume);
    /// Sends what has changed, as far as it fits.
    void send_changes(CommandBatch& commands);

private:
    struct Entry {
        AssetId name;
        SetBus wanted;
        SetBus sent;
    };

    /// Like `place_of`, but `no_bus` once all are taken.
    [[nodiscard]] int own_place_of(AssetId name);

    std::vector<Entry> entries_;
    ReverbOptions wanted_reverb_;
    ReverbOptions sent_reverb_;
    bool warned_ = false;
};

}  // namespace rondo::audio
