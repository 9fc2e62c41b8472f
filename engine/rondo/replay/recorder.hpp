#pragma once

#include <rondo/replay/format/input_model.hpp>
#include <rondo/replay/recording.hpp>
#include <rondo/replay/recording_options.hpp>
#include <rondo/replay/tick_hash.hpp>
#include <rondo/run/seams.hpp>

namespace rondo::detail {

/// Records a run in memory. What it has is whole at any moment, even between a tick's input and its hash.
class Recorder final : public Watcher {
public:
    /// Begins with the game as it is. `jump` says that this is not how `header.start` left it.
    Recorder(RecordingHeader header, const RecordingOptions& options, const World& game, bool jump);

    /// Spares the hash of each tick, in a run that nobody can replay. Call it before the first.
    void leave_out_hashes() { hashed_ = false; }

    /// Takes the input, so that a tick which never ends is on record.
    Expected<> before_tick(const World& game, const InputFrame& input) override;
    Expected<> after_tick(const ConfirmedTick& tick) override;
    /// Adds a keyframe, and forgets any later ticks.
    void on_jump(const World& game) override;
    /// Ends with a keyframe, so that any build can check the last ticks. The run may still go on, so call it
    /// before a load or an edit too.
    Expected<> finish(const World& game) override;

    /// Its newest keyframes are deferred if they are large. The next one that is not a jump waits for that.
    [[nodiscard]] const Recording& recording() const { return recording_; }
    /// Whether a keyframe is due after the next tick.
    [[nodiscard]] bool next_tick_ends_segment() const;

private:
    [[nodiscard]] bool is_worth_a_keyframe(const World& game);
    void add_keyframe(const World& game, bool jump);
    void keep_to_budget();

    RecordingOptions options_;
    Recording recording_;
    TickHasher hasher_{recording_.header.start.shared};
    InputModel model_;
    BitEncoder encoder_;
    std::size_t counted_ = 0;  // the segments that have ended and been packed
    std::uint64_t counted_size_ = 0;
    std::uint64_t last_size_ = 0;  // of the state, at the last keyframe that was deferred
    bool hashed_ = true;
    bool warned_ = false;
    bool noted_ = false;
};

}  // namespace rondo::detail
