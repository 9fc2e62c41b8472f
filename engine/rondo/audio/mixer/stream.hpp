#pragma once

#include <atomic>
#include <cstdint>

#include <rondo/base/containers/spsc_ring.hpp>

namespace rondo::audio {

/// One frame of a stream. A mono sound has the same sample on both sides.
struct StreamFrame {
    /// The samples are this many times too quiet. A lossy codec's output overshoots what it was given, so loud music
    /// would clip here, before its volume is applied.
    static constexpr float headroom = 2;

    std::int16_t left;
    std::int16_t right;
};

/// Decoded frames on their way to one voice, with any loop already unrolled.
struct Stream {
    detail::SpscRing<StreamFrame, 32'768> frames;
    std::atomic<bool> complete = false;  ///< Set by the feeder after the last frame.
    std::atomic<bool> wanted = false;    ///< Set by `restart`, and cleared by the mixer once the voice has ended.

    /// For the feeder, while no voice reads it: empties it for a new one.
    void restart() {
        frames.pop(frames.size());
        complete = false;
        wanted = true;
    }
};

}  // namespace rondo::audio
