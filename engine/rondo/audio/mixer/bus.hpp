#pragma once

#include <rondo/audio/mixer/command.hpp>
#include <rondo/audio/mixer/dsp/low_pass.hpp>
#include <rondo/audio/mixer/dsp/reverb.hpp>

namespace rondo::audio {

/// Sums voices, and then filters, ducks and scales them. An idle bus costs next to nothing.
class Bus {
public:
    /// Glides to new settings.
    void set(const SetBus& settings, int rate);
    [[nodiscard]] const SetBus& settings() const { return settings_; }

    /// Empties it for the next block.
    void begin();
    /// Where sound is added. Call `mark_fed` if any was.
    [[nodiscard]] Block& block() { return block_; }
    void mark_fed() { fed_ = true; }

    /// Applies the filter and the volumes in place.
    void process(int frames, int rate, bool ducked);
    /// Gives the reverb its share of the block.
    void send(Reverb& reverb, int frames);
    /// Adds the block to another bus's.
    void add_to(Bus& other, int frames) const;

private:
    Block block_;
    SetBus settings_;
    LowPass low_pass_;
    Ramp volume_{1};
    Ramp player_volume_{1};
    Ramp duck_{1};
    Ramp send_;
    bool fed_ = false;
};

}  // namespace rondo::audio
