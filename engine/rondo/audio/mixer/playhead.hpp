#pragma once

#include <cstdint>

#include <rondo/audio/mixer/command.hpp>
#include <rondo/audio/mixer/dsp/resampler.hpp>
#include <rondo/audio/mixer/stream.hpp>

namespace rondo::audio {

/// A place in a clip or a stream. It shows the resampler an unbroken row of samples, across ends and loop points.
class Playhead {
public:
    /// Reads `stream` if there is one, and otherwise the clip's samples.
    Playhead(const Clip& clip, Stream* stream, std::uint32_t first_frame, bool loop);

    /// Resamples into the run's sides, and moves on. The run needs only its step, frames and sides.
    void play(Run run, Resampler& resampler);
    /// Tells a stream's feeder that it is no longer read.
    void release();

    /// The frames a second of the sound itself.
    [[nodiscard]] std::uint32_t rate() const { return clip_.rate; }
    /// Whether all of the sound has been played.
    [[nodiscard]] bool ended() const { return position_ / one_frame >= end(); }
    /// Whether a stream would run dry within this many steps.
    [[nodiscard]] bool runs_dry(std::uint64_t step, int frames) const;

private:
    /// One past the last frame. For a loop, or a stream that is still being fed, it is out of reach.
    [[nodiscard]] std::uint64_t end() const;
    /// `count` frames in a row from `first`, with silence outside the sound: where they lie, or copied to `window`.
    [[nodiscard]] const std::int16_t* clip_frames(std::int64_t first, int count, std::int16_t* window) const;
    [[nodiscard]] const std::int16_t* stream_frames(std::int64_t first, int count, std::int16_t* window) const;
    void advance(std::uint64_t distance);

    Clip clip_;
    Stream* stream_;
    /// In a loop, it counts on past the loop's end. In a stream, it counts from the oldest waiting frame.
    std::uint64_t position_;
    bool loop_;
};

}  // namespace rondo::audio
