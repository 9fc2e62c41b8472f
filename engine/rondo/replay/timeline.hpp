#pragma once

#include <optional>

#include <rondo/replay/recorder.hpp>
#include <rondo/replay/replay.hpp>

namespace rondo::detail {

/// The past of a run, and the moves that go back into it or change it.
class Timeline {
public:
    /// Borrows the world.
    explicit Timeline(World& world) : world_(world) {}

    std::optional<Replay> replay;      ///< Unless the game is being played.
    std::optional<Recorder> recorder;  ///< Of any game that is played, and of a replay that is recorded anew.

    /// Whether the game is played, and not replayed. Only then do its requests reach the outside.
    [[nodiscard]] bool live() const { return !replay; }
    /// The ticks that `seek` can reach.
    [[nodiscard]] const Recording& recording() const { return replay ? replay->recording() : recorder->recording(); }
    /// The world at the end of the run so far, even while an earlier tick is on show.
    [[nodiscard]] const World& present() const { return present_ ? *present_ : world_; }

    /// Goes to another tick of the run. In a live one, the next tick or edit goes on from there, and the rest is
    /// forgotten. The recorder must have been told of any jump.
    [[nodiscard]] Expected<> seek(std::uint64_t tick);
    /// Undoes any `seek` of a live game that has not gone on from there.
    void return_to_present();
    /// Makes the tick on show the present, and says whether that was an earlier one. The profile and the settings stay.
    [[nodiscard]] bool leave_past();

private:
    World& world_;
    std::optional<World> present_;  // while a live game is in its past
    Replayer replayer_;
};

}  // namespace rondo::detail
