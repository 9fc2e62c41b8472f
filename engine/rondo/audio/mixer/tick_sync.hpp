#pragma once

#include <optional>

#include <rondo/base/time/duration.hpp>

namespace rondo::audio {

/// Maps the game's clock on to a device's. Ticks come in bursts, a frame at a time, so each is played a fixed delay
/// after its own time: the shortest that has lately been enough. While that delay holds, beats are even to the sample.
class TickSync {
public:
    /// Takes note that the ticks from `first` to `last` have just come, when the device's clock reads `now`.
    void arrived(Duration first, Duration last, Duration now);

    /// When a time of the game's falls on the device's clock.
    [[nodiscard]] Duration due(Duration time) const { return time + offset_; }
    /// Whether it passed while the device stood still.
    [[nodiscard]] bool missed(Duration time) const { return time < missed_before_; }

private:
    void set_offset(Duration offset, Duration now);
    void cut_spare_delay(Duration slack, Duration now);

    Duration offset_{};
    Duration missed_before_{};
    std::optional<Duration> last_slow_frame_;
    Duration roomy_since_{};  ///< Since then, every tick has come earlier than it needed to.
    Duration least_slack_{};  ///< How early the tightest tick has been since then.
    Duration to_cut_{};
    bool started_ = false;
};

}  // namespace rondo::audio
