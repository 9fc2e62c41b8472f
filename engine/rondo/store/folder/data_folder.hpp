#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <rondo/base/bytes.hpp>
#include <rondo/base/error.hpp>
#include <rondo/store/folder/notice.hpp>

namespace rondo::detail {

/// The folder of one player's data for one game, through which the profile, the settings and each slot are read and
/// written. It has one writer at a time, keeps earlier versions of each file, and puts a good copy in the place of a
/// damaged one. Copies share the lock, and may work on different files from different threads.
class DataFolder {
public:
    /// Where it is.
    struct Place {
        std::string path{};                 ///< Empty if there is none.
        bool own = false;                   ///< Whether Rondo chose it. A folder that a user named may hold anything.
        std::vector<std::string> former{};  ///< While it holds no data, the first of these that does is copied.
        bool required = false;              ///< Whether it is a failure to have none. If not, data lasts for the run.
        bool read_only = false;             ///< It is then neither made, locked nor mended.
    };

    /// What reading a file came to.
    struct Contents {
        std::optional<Bytes> bytes{};  ///< None if there is no such file. They are damaged if the notice says so.
        std::optional<Notice> notice{};
        bool stuck = false;  ///< The file cannot be read, so it cannot be set aside, and must not be written over.
    };

    DataFolder() = default;
    /// Makes the folder, takes its lock, and clears what a kill has left. Without the lock it can still be read.
    explicit DataFolder(const Place& place);

    /// With a closing separator; empty if there is none.
    [[nodiscard]] const std::string& path() const { return path_; }
    /// Whether there is none, and none is wanted.
    [[nodiscard]] bool in_memory() const { return path_.empty() && !refusal_; }
    /// Why nothing can be written, if that is so.
    [[nodiscard]] std::optional<Notice> refusal() const { return refusal_; }

    /// A file, or its newest backup that is not damaged. Damage is set aside.
    [[nodiscard]] Expected<Contents> read(const std::string& name, std::uint64_t max_size, bool (*damaged)(ByteView));
    /// Replaces a file whole or not at all. The first time in a run, what it held becomes an earlier version.
    [[nodiscard]] Expected<> write(const std::string& name, ByteView bytes);
    /// Deletes a file and its earlier versions.
    [[nodiscard]] Expected<> remove(const std::string& name);
    /// Keeps these contents of a file for good, under a name that has `reason` in it.
    [[nodiscard]] Expected<> set_aside(const std::string& name, ByteView bytes, std::string_view reason);

private:
    [[nodiscard]] Expected<> writable(const std::string& name) const;
    [[nodiscard]] std::string backup(const std::string& name, int age) const;
    [[nodiscard]] std::optional<Bytes> good_backup(const std::string& name, std::uint64_t max_size,
                                                   bool (*damaged)(ByteView)) const;
    [[nodiscard]] Expected<> keep_version(const std::string& name);
    void take_over(const std::vector<std::string>& former);

    std::string path_;
    std::optional<Notice> refusal_;
    std::shared_ptr<void> lock_;
    std::set<std::string> written_;
};

}  // namespace rondo::detail
