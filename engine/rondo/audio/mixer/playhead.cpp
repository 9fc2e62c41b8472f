#include <algorithm>

#include <rondo/audio/mixer/playhead.hpp>

namespace rondo::audio {
namespace {

constexpr std::uint64_t one_frame = std::uint64_t{1} << fraction_bits;
constexpr int window_frames = 512;

/// How many of `frames` steps from `position` start before the frame `limit`.
int steps_before(std::uint64_t limit, std::uint64_t position, std::uint64_t step, int frames) {
    const std::uint64_t end = limit * one_frame;
    if (position + step * (frames - 1) < end) return frames;
    return position < end ? static_cast<int>((end - position + step - 1) / step) : 0;
}

}  // namespace

Playhead::Playhead(const Clip& clip, Stream* stream, std::uint32_t first_frame, bool loop)
    : clip_(clip), stream_(stream), position_(stream != nullptr ? 0 : first_frame * one_frame), loop_(loop) {
    if (stream != nullptr) clip_.channels = 2;
}

void Playhead::play(Run run, const Resampler& resampler) {
    const auto silent = [](const RunSide& side) { return side.gain == 0 && side.slope == 0; };
    if (silent(run.left) && silent(run.right)) {
        advance(run.step * run.frames);
        return;
    }
    run.channels = clip_.channels;
    std::int16_t window[2 * window_frames];
    for (int frames = run.frames; frames > 0 && !ended(); frames -= run.frames) {
        const std::uint64_t index = position_ / one_frame;
        const std::uint64_t end = loop_ ? clip_.loop_end : clip_.frames;
        run.position = position_ % one_frame;
        if (stream_ == nullptr && index >= 1 && index + 2 < end) {
            run.samples = clip_.samples + (index - 1) * clip_.channels;
            run.frames = steps_before(end - 2, position_, run.step, frames);
        } else {
            // A clip needs its window only to get past an edge, so that one is short.
            run.frames = steps_before(stream_ != nullptr ? window_frames - 3 : 16, run.position, run.step, frames);
            if (stream_ == nullptr && !loop_) run.frames = steps_before(end, position_, run.step, run.frames);
            const int count = static_cast<int>((run.position + run.step * (run.frames - 1)) / one_frame) + 4;
            stream_ != nullptr ? copy_stream(window, count) : copy_clip(window, count);
            run.samples = window;
        }
        resampler.add(run);
        advance(run.step * run.frames);
        for (RunSide* side : {&run.left, &run.right}) {
            side->out += run.frames;
            side->gain += side->slope * static_cast<float>(run.frames);
        }
    }
}

void Playhead::copy_clip(std::int16_t* window, int count) const {
    auto frame = static_cast<std::int64_t>(position_ / one_frame) - 1;
    for (int i = 0; i < count; ++i, ++frame) {
        if (loop_ && frame == clip_.loop_end) frame = clip_.loop_start;
        const bool inside = frame >= 0 && frame < clip_.frames;
        for (std::uint32_t channel = 0; channel < clip_.channels; ++channel) {
            *window++ = inside ? clip_.samples[frame * clip_.channels + channel] : std::int16_t{0};
        }
    }
}

void Playhead::copy_stream(std::int16_t* window, int count) const {
    const std::size_t waiting = stream_->frames.size();
    for (std::size_t i = 0; i < static_cast<std::size_t>(count); ++i) {
        const StreamFrame frame = i < waiting ? stream_->frames.peek(i) : StreamFrame{};
        *window++ = frame.left;
        *window++ = frame.right;
    }
}

void Playhead::advance(std::uint64_t distance) {
    position_ += distance;
    if (stream_ != nullptr) {
        stream_->frames.pop(std::min(static_cast<std::size_t>(position_ / one_frame), stream_->frames.size()));
        position_ %= one_frame;
        return;
    }
    // It wraps one frame late, so that the frame before the position is always the one that was played before it.
    const std::uint64_t first = (clip_.loop_start + 1) * one_frame;
    const std::uint64_t length = (clip_.loop_end - clip_.loop_start) * one_frame;
    if (loop_ && position_ >= first + length) position_ = first + (position_ - first) % length;
}

void Playhead::release() {
    if (stream_ != nullptr) stream_->wanted.store(false, std::memory_order_release);
}

bool Playhead::ended() const {
    if (stream_ != nullptr) return stream_->complete.load(std::memory_order_acquire) && stream_->frames.size() <= 1;
    return !loop_ && position_ / one_frame >= clip_.frames;
}

bool Playhead::runs_dry(std::uint64_t step, int frames) const {
    if (stream_ == nullptr || stream_->complete.load(std::memory_order_acquire)) return false;
    // At absurd speeds a full ring would not be enough, and the voice would never start.
    const std::uint64_t needed = std::min<std::uint64_t>(step * frames / one_frame + 4, stream_->frames.capacity / 2);
    return stream_->frames.size() < needed;
}

}  // namespace rondo::audio
