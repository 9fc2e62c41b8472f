#pragma once

#include <cstdint>

#include <rondo/base/duration.hpp>

namespace rondo::detail {

/// Turns the time that frames take into a number of ticks and a blend. It is the engine's only accumulator.
class Accumulator {
public:
    Accumulator(int tick_rate, Duration max_frame_time);

    /// Adds a frame's time, clamped, and takes out the ticks that are now due.
    [[nodiscard]] int advance(Duration elapsed);
    /// How far it is from the last tick to the next: from 0 up to, but never, 1.
    [[nodiscard]] float alpha() const;

private:
    std::int64_t tick_rate_;
    Duration max_frame_time_;
    std::int64_t held_ = 0;  // in flicks times the tick rate, so that a tick is a whole number of them at any rate
};

/// Takes the noise out of measured frame times. A display shows frames at an even beat however late the loop wakes, so
/// moving by the measured times would judder. The total is kept, and a real change of pace passes straight through.
class FrameSmoother {
public:
    [[nodiscard]] Duration smooth(Duration measured);

private:
    Duration usual_{};
    Duration owed_{};
};

}  // namespace rondo::detail
