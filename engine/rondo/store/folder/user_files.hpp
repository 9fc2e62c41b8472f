#pragma once

#include <array>
#include <memory>
#include <string>

#include <rondo/frame/input/preferences.hpp>
#include <rondo/platform/job.hpp>
#include <rondo/shared/shared_state.hpp>
#include <rondo/store/folder/data_folder.hpp>

namespace rondo::detail {

/// The player's profile.json and settings.json; docs/formats.md describes them. The game's thread only copies the
/// values that have changed. Merging them into what is stored, and writing that, are done in the background.
class UserFiles {
public:
    /// Reads what the folder holds, and sets `preferences`. A file that cannot be used is never written over.
    UserFiles(DataFolder folder, Preferences& preferences, std::vector<Notice>& notices);

    /// The shared values that were there; null if there is no folder.
    [[nodiscard]] std::shared_ptr<const StoredValues> stored() const { return stored_; }

    /// Takes these as the values to store. See `Store::note`.
    void note(const SharedState& shared, const Preferences& preferences, Duration game_time, std::span<const int> own);
    /// Starts to write what has changed, unless the last write is still going. Says whether it has started. The clock
    /// of a file with timers counts as changed once it has run for more than `clock_slack`.
    bool begin_write(Duration clock_slack = {});
    /// How the last write went, once it is over. What failed is tried again by the next.
    [[nodiscard]] Expected<> end_write(bool wait);

private:
    struct Values {
        std::uint64_t hash = 0;
        std::vector<SharedState::Copy> shared{};
        Preferences preferences{};
    };

    struct File {
        SharedFor kind;
        std::string name;
        std::shared_ptr<const Document> stored{};  // null if it must be left alone
        std::shared_ptr<const Values> noted{};
        std::shared_ptr<const Values> written{};
        Duration clock{};  // as last noted
    };
    using Files = std::array<File, 2>;

    struct Written {
        Files files;
        Expected<> outcome;
    };

    [[nodiscard]] Document open(File& file, std::vector<Notice>& notices);
    [[nodiscard]] Expected<> write(File& file);

    DataFolder folder_;  // the job's, while that runs
    std::shared_ptr<const StoredValues> stored_;
    Files files_{File{SharedFor::profile, "profile.json"}, File{SharedFor::settings, "settings.json"}};
    platform::Job<Written> job_;
};

}  // namespace rondo::detail
