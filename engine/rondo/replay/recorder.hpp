#pragma once

#include <rondo/replay/input_model.hpp>
#include <rondo/replay/recording.hpp>
#include <rondo/replay/recording_options.hpp>

namespace rondo::detail {

/// Records a run in memory. What it has is whole at any moment, even between a tick's input and its hash.
class Recorder {
public:
    /// Begins with the game as it is. `jump` says that this is not how `header.start` left it.
    Recorder(RecordingHeader header, const RecordingOptions& options, const Simulation& game, bool jump);

    /// Call it before the tick, so that a tick which never ends is on record.
    void add_input(const InputFrame& input);
    /// Call it after the tick. Give a hash every time, or never.
    void end_tick(const Simulation& game, std::optional<std::uint64_t> hash);
    /// Notes that the game has been loaded, edited or turned back, and forgets any later ticks.
    void add_jump(const Simulation& game);
    /// Ends with a keyframe, so that a replay which diverges late can still name the fields.
    void finish(const Simulation& game);

    [[nodiscard]] const Recording& recording() const { return recording_; }

private:
    void add_keyframe(const Simulation& game, bool jump, std::optional<std::uint64_t> hash = {});

    RecordingOptions options_;
    Recording recording_;
    InputModel model_;
    BitEncoder encoder_;
    std::uint64_t closed_size_ = 0;  // of all segments but the last
    bool warned_ = false;
};

}  // namespace rondo::detail
