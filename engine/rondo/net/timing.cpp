#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include <rondo/net/timing.hpp>

namespace rondo::detail {
namespace {

constexpr Duration far_off = 80_ms;  // an error of the clock beyond this is jumped, and a smaller one steered away
constexpr int early_readings = 6;    // a late packet also says that the clock is ahead, so one is not enough
constexpr double most_drift = 0.03;

constexpr Duration longest_rollback = 200_ms;
constexpr Duration usual_lead_limit = 50_ms;
constexpr Duration longest_lead = 500_ms;
constexpr Duration longest_lag = 750_ms;
constexpr Duration jitter_allowance = 80_ms;
constexpr Duration spectator_buffer = 300_ms;
constexpr double share_for_ticks = 0.6;  // of a tick's time, that running it and rolling back may take
constexpr double runs_of_a_tick = 3;     // besides any rollback: shown, settled and confirmed

// Moves a whole number to what is wanted, but not back and forth while that wavers.
void follow(int& value, double wanted) {
    if (wanted > value || wanted < value - 1.3) value = static_cast<int>(std::ceil(wanted));
}

}  // namespace

void RoundTrip::add(Duration sample, Duration now) {
    if (count_ >= 3 && now - last_taken_ < 60_ms) return;
    last_taken_ = now;
    samples_[count_++ % samples_.size()] = sample;
    const std::span<const Duration> kept = std::span(samples_).first(std::min(count_, samples_.size()));
    for (const Duration candidate : kept) {
        const auto below = std::ranges::count_if(kept, [&](Duration other) { return other < candidate; });
        const auto middle = (std::ssize(kept) - 1) / 2;
        if (below <= middle && below + std::ranges::count(kept, candidate) > middle) median_ = candidate;
    }
}

double MatchClock::ticks_in(Duration length) const {
    return static_cast<double>(length.flicks) * tick_rate_ / Duration::per_second;
}

void MatchClock::set(double ticks) {
    now_ = ticks;
    error_ = 0;
    drift_ = 0;
    early_ = 0;
}

void MatchClock::run(Duration elapsed, double limit) {
    const double ticks = ticks_in(elapsed);
    const double correction = std::clamp(error_ * ticks / ticks_in(400_ms), -0.1 * ticks, 0.1 * ticks);
    error_ -= correction;
    // Without this a fast clock would stay a little ahead.
    drift_ = std::clamp(drift_ + correction / ticks_in(4_s), -most_drift, most_drift);
    now_ = std::max(now_, std::min(now_ + ticks * (1 + drift_) + correction, limit));
}

void MatchClock::steer(double host) {
    const double error = host - now_;
    if (error > ticks_in(far_off)) return set(host);
    if (error >= -ticks_in(far_off)) {
        early_ = 0;
        error_ += (error - error_) / 8;
        return;
    }
    least_early_ = early_++ == 0 ? error : std::max(least_early_, error);
    if (early_ == early_readings) set(std::max(now_ + least_early_, 0.0));
}

DelayPolicy::DelayPolicy(int tick_rate)
    : tick_(1_s / tick_rate),
      full_window_(std::max(static_cast<int>(longest_rollback / tick_ + 0.01f), 2)),
      window_(full_window_) {}

void DelayPolicy::watch() {
    if (std::exchange(watches_, true)) return;
    window_ = 0;
    lateness_ = spectator_buffer / tick_;
    fit_lag();
}

// Delay hides a part of the way. A seat that is too far for the others' windows bears the rest by itself.
void DelayPolicy::note_round_trips(Duration to_host, Duration farthest) {
    const double most = std::max(std::floor(usual_lead_limit / tick_ + 0.01), 1.0);
    const double usual = std::min<double>(farthest / 2 / tick_ * 0.6, most);
    const double needed = (to_host / 2 + jitter_allowance - longest_rollback) / tick_;
    follow(lead_, std::max({usual, std::min<double>(needed, longest_lead / tick_), 0.5}));
}

// It drifts to the median, which a frame that was interrupted does not move.
void DelayPolicy::note_cost(Duration of_a_tick) {
    cost_ = std::max(cost_ * (of_a_tick > cost_ ? 1.1 : 1 / 1.1), 0.01_ms);
    if (watches_) return;
    const double affordable = share_for_ticks * (tick_ / cost_) - runs_of_a_tick;
    // It grows only with room to spare, so that a game on the edge does not change its delay all the time.
    const double sustainable = (affordable + runs_of_a_tick) * 0.7 - runs_of_a_tick;
    const double wanted = affordable < window_ ? affordable : std::max<double>(sustainable, window_);
    window_ = wanted < 2 ? 0 : static_cast<int>(std::min<double>(wanted, full_window_));
    fit_lag();
}

// It drifts to a high quantile. A full window has room for the odd late packet, and a narrow one has not.
void DelayPolicy::note_lateness(double ticks) {
    const bool roomy = window_ == full_window_;
    lateness_ += ticks > lateness_ ? (roomy ? 0.09 : 0.3) : (roomy ? -0.01 : -0.005);
    fit_lag();
}

void DelayPolicy::fit_lag() { follow(lag_, std::clamp<double>(lateness_ - window_, -0.5, longest_lag / tick_)); }

}  // namespace rondo::detail
