#pragma once

#include <rondo/base/math/math.hpp>
#include <rondo/base/time/time.hpp>

namespace rondo {

/// An end time, made by `t.after` or `t.every`. Nothing updates it, so it pauses with its clock and cannot dangle.
/// The default timer is done, and never fires. Each call takes `t`, and the const ones `c` as well.
class Timer {
public:
    Timer() = default;
    /// For `t.after` and `t.every`.
    Timer(Instant start, Duration length, bool repeats)
        : end_(start + length), length_(length), repeats_(repeats), armed_(true) {
        RONDO_ASSERT(!repeats || length > Duration{}, "a repeating timer needs a period above zero");
    }

    /// Whether its time has come.
    [[nodiscard]] bool done(const Clocks& now) const { return now.since(end_) >= Duration{}; }
    /// The time left; zero when it is done.
    [[nodiscard]] Duration remaining(const Clocks& now) const {
        return done(now) ? Duration{} : Duration{} - now.since(end_);
    }
    /// From 0 at its start to 1 when it is done.
    [[nodiscard]] float progress(const Clocks& now) const {
        return done(now) || length_ <= Duration{} ? 1 : clamped(1 - remaining(now) / length_, 0, 1);
    }

    /// True once for each time that it runs out. A repeating timer's next end counts from the last, so it never
    /// drifts; write `while (timer.fired(t))` if its period can be shorter than a tick.
    [[nodiscard]] bool fired(const Step& now) {
        if (!armed_ || !done(now)) return false;
        armed_ = repeats_ && length_ > Duration{} && end_.is_set();  // a file or a peer may give any
        if (repeats_) end_ = end_ + length_;
        return true;
    }

    void reflect(auto& field) {
        field("end", end_);
        field("length", length_);
        field("repeats", repeats_);
        field("armed", armed_);
    }

private:
    Instant end_{};
    Duration length_{};
    bool repeats_ = false;
    bool armed_ = false;
};

}  // namespace rondo
