#pragma once

#include <cstdint>

#include <rondo/audio/mixer/command.hpp>
#include <rondo/audio/mixer/resample.hpp>
#include <rondo/audio/mixer/stream.hpp>

namespace rondo::audio {

/// A place in a clip or a stream. It shows the resampler an unbroken row of samples, across ends and loop points.
class Playhead {
public:
    /// Reads `stream` if there is one, and otherwise the clip's samples.
    Playhead(const Clip& clip, Stream* stream, std::uint32_t first_frame, bool loop);

    /// Resamples into the run's sides, and moves on. The run needs only its step, frames and sides.
    void play(Run run, const Resampler& resampler);
    /// Tells a stream's feeder that it is no longer read.
    void release();

    /// The frames a second of the sound itself.
    [[nodiscard]] std::uint32_t rate() const { return clip_.rate; }
    /// Whether all of the sound has been played.
    [[nodiscard]] bool ended() const;
    /// Whether a stream would run dry within this many steps.
    [[nodiscard]] bool runs_dry(std::uint64_t step, int frames) const;

private:
    /// Copies `count` frames, from the one before the position.
    void copy_clip(std::int16_t* window, int count) const;
    void copy_stream(std::int16_t* window, int count) const;
    void advance(std::uint64_t distance);

    Clip clip_;
    Stream* stream_;
    std::uint64_t position_;  ///< In a stream, counted from the second waiting frame.
    bool loop_;
};

}  // namespace rondo::audio
