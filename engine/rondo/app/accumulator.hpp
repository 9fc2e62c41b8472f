#pragma once

#include <cstdint>

#include <rondo/base/time/duration.hpp>

namespace rondo::detail {

/// Takes the noise out of measured frame times. A display shows frames at an even beat however late the loop wakes, so
/// moving by the measured times would judder. The total is kept, and a real change of pace passes straight through.
class FrameSmoother {
public:
    [[nodiscard]] Duration smooth(Duration measured);

private:
    Duration usual_{};
    Duration owed_{};
};

/// Turns the time that frames take into a number of ticks and a blend. It is the engine's only accumulator.
class Accumulator {
public:
    explicit Accumulator(int tick_rate) : tick_rate_(tick_rate) {}

    /// Adds a frame's time, and takes out the ticks that are now due.
    [[nodiscard]] int advance(Duration elapsed);
    /// How far it is from the last tick to the next: from 0 up to, but never, 1.
    [[nodiscard]] float alpha() const;

private:
    std::int64_t tick_rate_;
    std::int64_t held_ = 0;  // in flicks times the tick rate, so that a tick is a whole number of them at any rate
};

/// The loop's whole way from a measured time to ticks.
class FramePacer {
public:
    FramePacer(int tick_rate, Duration max_frame_time);

    /// The ticks that are due. The clamp comes first, so that the smoother owes nothing for what it cut off.
    [[nodiscard]] int advance(Duration measured);
    /// See `Accumulator::alpha`.
    [[nodiscard]] float alpha() const { return accumulator_.alpha(); }

private:
    Duration max_frame_time_;
    FrameSmoother smoother_;
    Accumulator accumulator_;
};

}  // namespace rondo::detail
