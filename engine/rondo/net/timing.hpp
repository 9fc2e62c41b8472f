#pragma once

#include <array>

#include <rondo/base/time/duration.hpp>

// When a seat of a match does what. These count in ticks, with the fraction.
namespace rondo::detail {

/// The time there and back to one seat: the median of the last few, so that a hitch does not count.
class RoundTrip {
public:
    /// It takes at most one in 60 ms, so that packets which were held up together count once.
    void add(Duration sample, Duration now);
    [[nodiscard]] bool known() const { return count_ > 0; }
    [[nodiscard]] Duration get() const { return median_; }

private:
    std::array<Duration, 15> samples_{};
    std::size_t count_ = 0;
    Duration last_taken_{};
    Duration median_ = 200_ms;
};

/// The tick that is due at every seat at this moment. The host's runs by itself, and a guest steers by that. So no
/// seat is ahead of another, and none bears more of the rollbacks.
class MatchClock {
public:
    explicit MatchClock(int tick_rate) : tick_rate_(tick_rate) {}

    [[nodiscard]] double now() const { return now_; }
    [[nodiscard]] double ticks_in(Duration length) const;
    void set(double ticks);
    /// Runs for this long, up to about a tenth faster or slower if it has been steered, and never past `limit`.
    void run(Duration elapsed, double limit);
    /// Takes in what the host's clock should read by now.
    void steer(double host);

private:
    int tick_rate_;
    double now_ = 0;
    double error_ = 0;  // that it has yet to make up
    double drift_ = 0;  // how much faster than its own time the host's runs
    int early_ = 0;     // how many readings in a row have said that it is far ahead
    double least_early_ = 0;
};

/// How a seat divides the network's latency between input delay and rollback.
class DelayPolicy {
public:
    explicit DelayPolicy(int tick_rate);

    /// How far ahead of the clock it takes its players' input.
    [[nodiscard]] int lead() const { return lead_; }
    /// How far behind the clock it shows the world. Only its own players feel that.
    [[nodiscard]] int lag() const { return lag_; }
    /// How many ticks it may run on a guess: fewer in a game whose ticks are slow, and none in lockstep.
    [[nodiscard]] int window() const { return window_; }
    /// What that is in a light game: 200 ms.
    [[nodiscard]] int full_window() const { return full_window_; }
    /// The usual time that one tick takes to run.
    [[nodiscard]] Duration cost() const { return cost_; }

    /// Has it predict nothing, as a spectator need not.
    void watch();
    /// Takes in the round trips to the host, and to the farthest seat that plays.
    void note_round_trips(Duration to_host, Duration farthest);
    void note_cost(Duration of_a_tick);
    /// Call it once a tick, with how far the clock is past the last tick whose input has all come.
    void note_lateness(double ticks);

private:
    void fit_lag();

    Duration tick_;
    int full_window_;
    int window_;
    int lead_ = 1;
    int lag_ = 0;
    bool watches_ = false;
    Duration cost_ = 0.02_ms;
    double lateness_ = 0;  // that is seldom passed
};

}  // namespace rondo::detail
