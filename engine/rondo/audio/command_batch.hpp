#pragma once

#include <cstddef>
#include <vector>

#include <rondo/audio/mixer/command.hpp>
#include <rondo/base/error.hpp>

namespace rondo::audio {

/// How many slots of the ring a kind of command must leave for the kinds that matter more.
enum class CommandPriority : std::size_t {
    one_shot = CommandRing::capacity / 2,
    tick = CommandRing::capacity / 4,
    /// Starts, changes and buses, which are sent again until they fit. They leave room to stop every voice.
    setting = max_voices,
    stop = 0,
};

/// Gathers a tick's commands and pushes them together, so that the mixer never sees half a tick.
class CommandBatch {
public:
    explicit CommandBatch(CommandRing& ring) : ring_(&ring) {}

    /// Stamps the commands that follow.
    void set_time(Duration time) { time_ = time; }
    /// Whether one more command of this kind may be added.
    [[nodiscard]] bool has_room(CommandPriority priority) const {
        return ring_->room() > commands_.size() + static_cast<std::size_t>(priority);
    }
    /// Adds a command for which there is room.
    void add(const decltype(Command::what)& what) { commands_.push_back({time_, what}); }
    /// Hands them to the mixer.
    void flush() {
        const bool pushed = ring_->push(commands_);
        RONDO_ASSERT(pushed, "a command was added to a full ring; ask has_room() first");
        commands_.clear();
    }

private:
    CommandRing* ring_;
    std::vector<Command> commands_;
    Duration time_{};
};

/// A number from a game, held to a range. NaN gives the low end.
[[nodiscard]] constexpr float within(float value, float low, float high) {
    return value > low ? clamped(value, low, high) : low;
}

/// The most that one gain or volume may multiply by.
inline constexpr float max_gain = 16;

}  // namespace rondo::audio
