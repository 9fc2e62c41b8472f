#pragma once

#include <optional>

#include <rondo/frame/sound/sound_list.hpp>

namespace rondo::audio {

/// The game's clock with its jumps taken out: a tick that follows a rewind or a seek comes one tick after the last.
class SteadyClock {
public:
    Duration time_of(const SoundList& list) {
        if (last_tick_ && list.tick != *last_tick_) {
            const Duration step = list.start - last_start_;
            if (list.tick == *last_tick_ + 1 && step >= Duration{} && step <= 1_s) tick_length_ = step;
            time_ += tick_length_;
        }
        last_tick_ = list.tick;
        last_start_ = list.start;
        return time_;
    }

private:
    std::optional<std::uint64_t> last_tick_;
    Duration last_start_{};
    Duration tick_length_ = 1_s / 60;
    Duration time_{};
};

}  // namespace rondo::audio
