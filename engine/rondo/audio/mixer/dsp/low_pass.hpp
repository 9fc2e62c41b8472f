#pragma once

#include <rondo/audio/mixer/block.hpp>
#include <rondo/audio/mixer/dsp/ramp.hpp>

namespace rondo::audio {

/// A two-pole Butterworth filter in state-variable form, which stays stable and smooth while its cut-off moves.
class LowPass {
public:
    /// Glides to a cut-off, evenly in octaves. At 0 it opens fully, and then steps out of the signal's way.
    void aim(float hertz, int frames);
    /// Filters a block in place.
    void process(Block& block, int frames, int rate);

    /// Whether it would leave a silent block silent, and has nowhere to glide.
    [[nodiscard]] bool at_rest() const;

private:
    static constexpr float open_log_hertz = 9.9f;  // 20 kHz

    /// One side's two integrators.
    struct State {
        float band = 0;
        float low = 0;
    };

    Ramp log_hertz_{open_log_hertz};
    Ramp wet_;
    bool wanted_ = false;
    State left_;
    State right_;
};

}  // namespace rondo::audio
