#include <algorithm>
#include <cmath>

#include <rondo/audio/mixer/voice.hpp>

namespace rondo::audio {
namespace {

/// A gliding pitch is a staircase with treads of this many frames. The wave itself stays unbroken.
constexpr int glide_frames = 16;

Ramp::Shape shape_of(Duration fade) { return fade > shortest_ramp ? Ramp::Shape::equal_power : Ramp::Shape::line; }

}  // namespace

Voice::Voice(const StartVoice& start, const Clip& clip, Stream* stream, std::uint32_t clips_serial, int rate)
    : playhead_(clip, stream, start.first_frame, start.loop),
      key_(start.key),
      shot_(start.shot),
      clip_(start.clip),
      clips_serial_(clips_serial),
      bus_(start.bus),
      priority_(start.priority),
      one_shot_(start.key == 0) {
    aim(start.settings, 0);
    // A sound's own attack is left sharp, but a loop or the middle of a sound may begin anywhere on its wave.
    const bool fades = start.fade > Duration{} || start.loop || start.first_frame > 0;
    fade_.aim(1, fades ? ramp_frames(start.fade, rate) : 0, shape_of(start.fade));
}

void Voice::aim(const VoiceSettings& settings, int frames) {
    left_.aim(settings.gain * std::sqrt(1 - settings.pan), frames);
    right_.aim(settings.gain * std::sqrt(1 + settings.pan), frames);
    pitch_.aim(settings.pitch, frames);
    held_ = settings.held;
}

void Voice::change(const VoiceSettings& settings, int rate) {
    aim(settings, begun_ ? ramp_frames(shortest_ramp, rate) : 0);
}

void Voice::stop(Duration fade, int rate) {
    key_ = 0;
    if (leaving_) return;
    stopped_ = true;
    leaving_ = fade <= shortest_ramp;
    fade_.restart(0, ramp_frames(fade, rate), shape_of(fade));
}

bool Voice::finished() const { return playhead_.ended() || (stopped_ && (fade_.closed() || gate_.closed())); }

std::uint64_t Voice::step_at(float pitch, int rate) const {
    const auto step = static_cast<std::uint64_t>(std::llround(double{pitch} * playhead_.rate() / rate * 0x1p32));
    return std::min(step, Resampler::longest_step);
}

bool Voice::add_to(Block& block, int frames, int rate, bool paused, Resampler& resampler) {
    // A stream that is about to run dry fades out while it still has the frames to do it with.
    const int ramp = ramp_frames(shortest_ramp, rate);
    starved_ = playhead_.runs_dry(step_at(std::max(pitch_.value(), pitch_.target()), rate), block_frames + ramp);
    gate_.aim(held_ || paused || starved_ ? 0 : 1, begun_ ? ramp : 0);
    begun_ = true;

    int done = 0;
    while (done < frames && !gate_.closed()) {
        int count = pitch_.moving() ? std::min(frames - done, glide_frames) : frames - done;
        for (const Ramp* each : {&left_, &right_, &fade_, &gate_}) count = each->until_arrival(count);

        const float level = fade_.value() * gate_.value();
        const float next_level = fade_.advance(count) * gate_.advance(count);
        const auto side = [&](Ramp& gain, float* out) {
            const float from = gain.value() * level;
            return RunSide{out + done, from, (gain.advance(count) * next_level - from) / static_cast<float>(count)};
        };
        playhead_.play({.step = step_at(pitch_.advance(count), rate),
                        .frames = count,
                        .left = side(left_, block.left.data()),
                        .right = side(right_, block.right.data())},
                       resampler);
        done += count;
    }
    return done > 0;
}

}  // namespace rondo::audio
