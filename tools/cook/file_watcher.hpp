#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <string>

namespace rondo::cook {

/// How some files stood at one moment.
struct FileSnapshot {
    std::uint64_t checksum = 0;       ///< Of their names and stamps.
    std::set<std::string> folders{};  ///< In which a change to them would happen.

    /// Takes in one more file, which need not exist.
    void add(const std::string& path);
    friend bool operator==(const FileSnapshot&, const FileSnapshot&) = default;
};

/// Sleeps until `look` gives a checksum other than `known` and the files have come to rest, and returns that checksum;
/// or nothing, within moments of `stop` saying so.
[[nodiscard]] std::optional<std::uint64_t> wait_for_change(std::uint64_t known,
                                                           const std::function<FileSnapshot()>& look,
                                                           const std::function<bool()>& stop);

}  // namespace rondo::cook
