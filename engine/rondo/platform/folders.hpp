#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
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

/// Makes a folder that only its owner can enter. One that is there is made so if it is empty, or `even_if_used`.
void make_private_folder(const std::string& folder, bool even_if_used);

/// Makes this the one holder of a folder, until the result goes or the process ends. Null if another has held it for a
/// second. A folder that cannot be locked at all is taken as free.
[[nodiscard]] std::shared_ptr<void> lock_folder(const std::string& folder);

/// Whether `write_file` gives such a name to a file that is not yet whole.
[[nodiscard]] bool is_draft(std::string_view name);
/// Deletes what a `write_file` that was killed has left of a file, or with a closing slash of any file in a folder.
void remove_drafts(const std::string& path);

/// An id as one folder's name on any system.
[[nodiscard]] std::string folder_name(std::string id);

/// Whether two paths lead to one file that exists.
[[nodiscard]] bool same_file(const std::string& one, const std::string& other);

}  // namespace rondo::platform
