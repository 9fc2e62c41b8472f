#pragma once

#include <optional>

#include <rondo/app/options.hpp>
#include <rondo/app/recording_files.hpp>
#include <rondo/replay/recorder.hpp>
#include <rondo/replay/replayer.hpp>
#include <rondo/run/desync_watch.hpp>
#include <rondo/run/determinism_check.hpp>
#include <rondo/store/folder/store.hpp>

namespace rondo::detail {

/// One run of a game, with its past: starts it afresh, from a save or from a recording, and records, checks and saves
/// it.
class Session {
public:
    /// What it borrows of the engine.
    struct Surroundings {
        const Flags& flags;
        const RunOptions& options;
        Store& store;
        InputLatch& input;
    };

    /// `game` has not started.
    Session(Simulation game, const Surroundings& surroundings);
    /// Starts as the flags say. `seed` and `input` are for a fresh game.
    [[nodiscard]] Expected<> start(std::uint64_t seed, const InputFrame& input);

    [[nodiscard]] Simulation& game() { return game_; }
    [[nodiscard]] const Simulation& game() const { return game_; }
    /// Whether the game is played, and not replayed. Only then do its requests reach the outside.
    [[nodiscard]] bool live() const { return !replayed_; }
    /// Whether there is a tick to run.
    [[nodiscard]] bool running() const;

    /// Runs one tick, with this input if it is live, and else with the recording's.
    [[nodiscard]] Expected<> tick(const InputFrame& live_input);
    /// Carries out the last tick's requests for slots. It may load another game, so take the tick's output first.
    [[nodiscard]] Expected<> end_tick();
    void draw(DrawList& list, float alpha);
    /// Reads the slots that the playbacks just drawn are waiting for, and says whether there were any. Headless only.
    [[nodiscard]] bool fetch_footage();
    /// Hands the store the profile and the settings as they are, unless this run must leave those alone.
    void note_shared();

    /// The ticks that `seek` can reach.
    [[nodiscard]] const Recording& recording() const { return replayed_ ? *replayed_ : recorder_->recording(); }
    /// Goes to another tick of the run. In a live one, the next tick or edit goes on from there, and the rest is
    /// forgotten.
    [[nodiscard]] Expected<> seek(std::uint64_t tick);
    /// Undoes any `seek` of a live game that has not gone on from there.
    void return_to_present();
    /// The state of a live game, to change. The recording takes the change in.
    [[nodiscard]] GameState& edit();

    /// Ends the recording, writes the states that the flags ask for, and gives the verdict of a replay or a check.
    [[nodiscard]] Expected<> finish();
    /// Destroys the scenes, and waits for the slots that they write.
    void close();
    /// Hands the store what `close` would, but from a copy, so that the game can go on.
    void suspend();

private:
    [[nodiscard]] Expected<> start_replay();
    [[nodiscard]] Expected<> start_from_save(const std::string& path);
    [[nodiscard]] Expected<> start_recording(const GameStart& start, bool jump);
    [[nodiscard]] Expected<> of_replay(const Expected<>& step) const;
    [[nodiscard]] Expected<> of_check(Expected<> step);
    [[nodiscard]] Expected<> write_save_file(const std::string& path);
    [[nodiscard]] Expected<> write_states();
    [[nodiscard]] bool deliver(std::vector<SlotJob> jobs);
    void watch_replay(std::uint64_t hash);
    void leave_past();
    void record_jump();
    void warn_of_nan();

    const Flags& flags_;
    const RunOptions& options_;
    Store& store_;
    InputLatch& input_;

    Simulation game_;
    std::optional<Simulation> present_;  // while a live game is in its past
    bool edited_ = false;
    bool stores_shared_ = true;
    bool nan_told_ = false;

    std::optional<Recording> replayed_;
    Replayer replayer_;
    DesyncWatch watch_;
    std::optional<Recorder> recorder_;
    std::optional<RecordingFiles> files_;
    std::optional<DeterminismCheck> check_;
    Projector projector_;
};

}  // namespace rondo::detail
