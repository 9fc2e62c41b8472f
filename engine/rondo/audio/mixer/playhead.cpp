#include <algorithm>

#include <rondo/audio/mixer/playhead.hpp>

namespace rondo::audio {
namespace {

constexpr std::uint64_t out_of_reach = one_frame - 1;

/// How many of `frames` steps from `position` start before the frame `limit`.
int steps_before(std::uint64_t limit, std::uint64_t position, std::uint64_t step, int frames) {
    const std::uint64_t end = limit * one_frame;
    if (position + step * (frames - 1) < end) return frames;
    return position < end ? static_cast<int>((end - position + step - 1) / step) : 0;
}

}  // namespace

Playhead::Playhead(const Clip& clip, Stream* stream, std::uint32_t first_frame, bool loop)
    : clip_(clip), stream_(stream), position_(stream != nullptr ? 0 : first_frame * one_frame), loop_(loop) {}

void Playhead::play(Run run, Resampler& resampler) {
    const auto silent = [](const RunSide& side) { return side.gain == 0 && side.slope == 0; };
    if (silent(run.left) && silent(run.right)) {
        advance(run.step * run.frames);
        return;
    }
    run.channels = clip_.channels;
    for (RunSide* side : {&run.left, &run.right}) {
        if (stream_ == nullptr) break;
        side->gain *= StreamFrame::headroom;
        side->slope *= StreamFrame::headroom;
    }
    for (int frames = run.frames; frames > 0; frames -= run.frames) {
        run.frames = steps_before(end(), position_, run.step, frames);
        if (run.frames == 0) break;
        run.fraction = static_cast<std::uint32_t>(position_);
        const Resampler::Plan plan = resampler.plan(run);
        const std::int64_t first = static_cast<std::int64_t>(position_ / one_frame) - plan.before;
        run.frames = plan.frames;
        resampler.add(run, plan,
                      stream_ != nullptr ? stream_frames(first, plan.count, resampler.window())
                                         : clip_frames(first, plan.count, resampler.window()));
        advance(run.step * run.frames);
        for (RunSide* side : {&run.left, &run.right}) {
            side->out += run.frames;
            side->gain += side->slope * static_cast<float>(run.frames);
        }
    }
}

const std::int16_t* Playhead::clip_frames(std::int64_t first, int count, std::int16_t* window) const {
    const std::int64_t channels = clip_.channels;
    const std::int64_t edge = loop_ ? clip_.loop_end : clip_.frames;
    if (loop_ && first >= edge) first = clip_.loop_start + (first - edge) % (edge - clip_.loop_start);
    if (first >= 0 && first + count <= edge) return clip_.samples + first * channels;

    std::int16_t* const full = window + count * channels;
    std::int16_t* next = std::fill_n(window, std::max<std::int64_t>(-first, 0) * channels, std::int16_t{0});
    for (std::int64_t frame = std::max<std::int64_t>(first, 0); next < full; frame = clip_.loop_start) {
        const std::int64_t length = std::min<std::int64_t>((edge - frame) * channels, full - next);
        next = std::copy_n(clip_.samples + frame * channels, length, next);
        if (!loop_) break;
    }
    std::fill(next, full, std::int16_t{0});
    return window;
}

const std::int16_t* Playhead::stream_frames(std::int64_t first, int count, std::int16_t* window) const {
    const auto waiting = static_cast<std::int64_t>(stream_->frames.size());
    std::int16_t* next = window;
    for (std::int64_t i = first; i < first + count; ++i) {
        const StreamFrame frame =
            i >= 0 && i < waiting ? stream_->frames.peek(static_cast<std::size_t>(i)) : StreamFrame{};
        *next++ = frame.left;
        if (clip_.channels == 2) *next++ = frame.right;
    }
    return window;
}

// Both kinds keep what the resampler may look back on: a stream's frames wait, and a loop wraps late.
void Playhead::advance(std::uint64_t distance) {
    constexpr std::uint64_t history = Resampler::history * one_frame;
    position_ += distance;
    if (stream_ != nullptr) {
        const std::size_t waiting = stream_->frames.size();
        position_ = std::min(position_, waiting * one_frame + position_ % one_frame);
        const std::uint64_t spent = position_ > history ? (position_ - history) / one_frame : 0;
        stream_->frames.pop(static_cast<std::size_t>(spent));
        position_ -= spent * one_frame;
        return;
    }
    const std::uint64_t first = clip_.loop_start * one_frame + history;
    const std::uint64_t length = (clip_.loop_end - clip_.loop_start) * one_frame;
    if (loop_ && position_ >= first + length) position_ = first + (position_ - first) % length;
}

void Playhead::release() {
    if (stream_ != nullptr) stream_->wanted.store(false, std::memory_order_release);
}

std::uint64_t Playhead::end() const {
    if (stream_ == nullptr) return loop_ ? out_of_reach : clip_.frames;
    return stream_->complete.load(std::memory_order_acquire) ? stream_->frames.size() : out_of_reach;
}

bool Playhead::runs_dry(std::uint64_t step, int frames) const {
    if (stream_ == nullptr || stream_->complete.load(std::memory_order_acquire)) return false;
    // The filter looks ahead by half its length, and a little more once that is rounded up.
    const std::uint64_t ahead = std::max(step, one_frame) * (frames + SincFilters::length) / one_frame;
    // At absurd speeds a full ring would not be enough, and the voice would never start.
    const std::uint64_t needed = std::min<std::uint64_t>(ahead, stream_->frames.capacity / 2);
    return stream_->frames.size() < position_ / one_frame + needed;
}

}  // namespace rondo::audio
