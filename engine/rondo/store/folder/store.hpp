#pragma once

#include <mutex>
#include <vector>

#include <rondo/base/failure.hpp>
#include <rondo/store/folder/slot_folder.hpp>
#include <rondo/store/folder/user_files.hpp>

namespace rondo::detail {

/// All that a player has stored: the profile, the settings and the slots. If the process fails, it first writes what
/// it has been given.
class Store {
public:
    Preferences preferences;

    explicit Store(const DataFolder::Place& place = {});

    [[nodiscard]] const DataFolder& folder() const { return folder_; }
    /// The shared values that were there at the start; null if there is no folder.
    [[nodiscard]] std::shared_ptr<const StoredValues> stored() const { return files_.stored(); }

    /// Takes the profile and the settings as a whole tick has left them, at this time of the game's clock. It stores
    /// the profiles of `own` players alone: the first's as its own profile, and the others' by their places.
    void note(const SharedState& shared, Duration game_time = {}, std::span<const int> own = every_player);
    /// Starts to write any change in the background: at once, but not twice within a second.
    void keep_up(Duration now);
    /// Likewise, however recent the last write is.
    void write_now();
    /// Writes any change, and waits for the disk.
    [[nodiscard]] Expected<> flush();

    void add_slot_jobs(std::vector<SlotJob> jobs);
    /// The jobs that have been done since the last call. With `wait`, that is all of them.
    [[nodiscard]] std::vector<SlotJob> take_slot_jobs(bool wait);

    /// What the player has yet to be told.
    [[nodiscard]] std::vector<Notice> take_notices();

private:
    class Turn;

    void report(const Expected<>& write);
    void rescue();

    std::vector<Notice> notices_;
    DataFolder folder_;
    UserFiles files_;
    SlotFolder slots_;
    std::optional<Duration> last_write_;
    std::optional<Duration> last_complaint_;
    Duration now_{};
    SharedState::Trouble trouble_told_ = SharedState::Trouble::none;

    std::recursive_mutex lock_;
    bool busy_ = false;
    FailureHook hook_{[this] { rescue(); }};
};

}  // namespace rondo::detail
