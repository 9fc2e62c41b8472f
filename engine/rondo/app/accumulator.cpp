#include <algorithm>
#include <cstdlib>

#include <rondo/app/accumulator.hpp>

namespace rondo::detail {

Accumulator::Accumulator(int tick_rate, Duration max_frame_time)
    : tick_rate_(tick_rate), max_frame_time_(std::min(max_frame_time, 3600_s)) {
    RONDO_ASSERT(max_frame_time > Duration{}, "no time would ever pass; give a max_frame_time above zero");
}

int Accumulator::advance(Duration elapsed) {
    held_ += std::clamp(elapsed, Duration{}, max_frame_time_).flicks * tick_rate_;
    const auto due = static_cast<int>(held_ / Duration::per_second);
    held_ %= Duration::per_second;
    return due;
}

float Accumulator::alpha() const { return std::min(Duration{held_}.seconds(), 0x1.fffffep-1f); }

Duration FrameSmoother::smooth(Duration measured) {
    measured = std::max(measured, Duration{});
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
