#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <rondo/base/error.hpp>

namespace rondo::platform {

struct FileInFolder {
    std::string name;
    std::uint64_t size = 0;
};

/// The plain files of a folder, in order of their names; none if there is no such folder.
[[nodiscard]] std::vector<FileInFolder> files_in(const std::string& folder);

/// Deletes a file, if it is there.
[[nodiscard]] Expected<> remove_file(const std::string& path);

/// Whether two paths lead to one file that exists.
[[nodiscard]] bool same_file(const std::string& one, const std::string& other);

}  // namespace rondo::platform
