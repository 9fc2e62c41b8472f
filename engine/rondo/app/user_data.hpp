#pragma once

#include <memory>
#include <string>

#include <rondo/frame/preferences.hpp>
#include <rondo/platform/job.hpp>
#include <rondo/scene/shared_state.hpp>

namespace rondo::detail {

/// The player's profile.json and settings.json; docs/formats.md describes them.
class UserData {
public:
    Preferences preferences;

    /// Reads what a folder holds, if anything. With an empty path, nothing is read or ever written. A file that cannot
    /// be read is an error, so that it is never written over.
    [[nodiscard]] Expected<> open(std::string folder);
    /// With a closing separator; empty if there is none.
    [[nodiscard]] const std::string& folder() const { return folder_; }
    /// The shared values that were there.
    [[nodiscard]] std::shared_ptr<const StoredValues> stored() const { return stored_; }

    /// Starts to write what has changed, in the background, unless the last write is still going. A failure is logged
    /// once, and tried again at the next call.
    void save_in_background(const SharedState& shared);
    /// Writes what has changed, and waits for the disk.
    [[nodiscard]] Expected<> save(const SharedState& shared);

private:
    struct Stamps {
        std::uint64_t profile = 0;
        std::uint64_t settings = 0;
    };

    void begin_write(const SharedState& shared);
    [[nodiscard]] Expected<> end_write();

    std::string folder_;
    std::shared_ptr<const StoredValues> stored_;
    Stamps written_;
    Stamps writing_;
    platform::Job<Expected<>> write_;
    bool warned_ = false;
};

}  // namespace rondo::detail
