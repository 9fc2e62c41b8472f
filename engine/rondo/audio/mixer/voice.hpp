#pragma once

#include <cstdint>

#include <rondo/audio/mixer/block.hpp>
#include <rondo/audio/mixer/dsp/ramp.hpp>
#include <rondo/audio/mixer/playhead.hpp>

namespace rondo::audio {

/// One sound as it plays. Every change to it is a ramp. `rate` is always the output's frames a second.
class Voice {
public:
    Voice(const StartVoice& start, const Clip& clip, Stream* stream, std::uint32_t clips_serial, int rate);

    /// Glides to new settings.
    void change(const VoiceSettings& settings, int rate);
    /// Fades out, and gives up its key.
    void stop(Duration fade, int rate);
    /// Adds its next frames to a block, and says whether it moved on; while it is held or paused it does not.
    bool add_to(Block& block, int frames, int rate, bool paused, Resampler& resampler);
    /// Takes the number that its sound has among newer clips. It goes on reading the samples that it began with.
    void renumber(std::uint32_t clip) { clip_ = clip; }
    /// Lets go of its stream. Call it before dropping the voice.
    void release() { playhead_.release(); }

    /// Whether nothing more will be heard of it.
    [[nodiscard]] bool finished() const;
    /// Whether it will have finished within `shortest_ramp`.
    [[nodiscard]] bool leaving() const { return leaving_; }
    /// Whether its gain is zero, as it is out of earshot.
    [[nodiscard]] bool muted() const { return left_.closed() && right_.closed(); }
    /// Whether it is waiting for its stream.
    [[nodiscard]] bool starved() const { return starved_; }
    [[nodiscard]] bool one_shot() const { return one_shot_; }
    [[nodiscard]] std::uint32_t key() const { return key_; }
    [[nodiscard]] std::uint32_t shot() const { return shot_; }
    [[nodiscard]] std::uint32_t clip() const { return clip_; }
    [[nodiscard]] std::uint32_t clips_serial() const { return clips_serial_; }
    [[nodiscard]] int bus() const { return bus_; }
    [[nodiscard]] int priority() const { return priority_; }

private:
    void aim(const VoiceSettings& settings, int frames);
    [[nodiscard]] std::uint64_t step_at(float pitch, int rate) const;

    Playhead playhead_;
    Ramp left_;
    Ramp right_;
    Ramp pitch_;
    Ramp fade_;  ///< In at the start and out at a stop.
    Ramp gate_;  ///< Down while it is held, paused or starved.
    std::uint32_t key_;
    std::uint32_t shot_;
    std::uint32_t clip_;
    std::uint32_t clips_serial_;
    int bus_;
    int priority_;
    bool one_shot_;
    bool held_ = false;
    bool starved_ = false;
    bool begun_ = false;
    bool stopped_ = false;
    bool leaving_ = false;
};

}  // namespace rondo::audio
