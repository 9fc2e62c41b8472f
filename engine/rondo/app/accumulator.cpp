#include <algorithm>
#include <cstdlib>

#include <rondo/app/accumulator.hpp>

namespace rondo::detail {

FramePacer::FramePacer(int tick_rate, Duration max_frame_time)
    : max_frame_time_(std::min(max_frame_time, 3600_s)), accumulator_(tick_rate) {
    RONDO_ASSERT(max_frame_time > Duration{}, "no time would ever pass; give a max_frame_time above zero");
}

int FramePacer::advance(Duration measured) {
    const Duration smooth = smoother_.smooth(std::clamp(measured, Duration{}, max_frame_time_));
    return accumulator_.advance(std::min(smooth, max_frame_time_));
}

int Accumulator::advance(Duration elapsed) {
    held_ += elapsed.flicks * tick_rate_;
    const auto due = static_cast<int>(held_ / Duration::per_second);
    held_ %= Duration::per_second;
    return due;
}

float Accumulator::alpha() const { return std::min(Duration{held_}.seconds(), 0x1.fffffep-1f); }

Duration FrameSmoother::smooth(Duration measured) {
    if (std::abs((measured - usual_).flicks) * 4 > usual_.flicks) {
        usual_ = measured;
    } else {
        usual_ += (measured - usual_) / 8;
    }
    const Duration step = std::max(usual_ + owed_ / 16, Duration{});
    owed_ += measured - step;
    return step;
}

}  // namespace rondo::detail
