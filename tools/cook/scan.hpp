#pragma once

#include <string>
#include <vector>

#include <rondo/base/error.hpp>

#include "cook/file_watcher.hpp"
#include "cook/source.hpp"

namespace rondo::cook {

/// What an assets folder holds.
struct Listing {
    struct File {
        std::string name;  ///< Under the folder, with `/` and its extension.
        Stamp stamp;
        std::size_t root = 0;  ///< Which folder that is, where several are listed together.
    };

    std::vector<File> files;           ///< Sorted by name.
    std::vector<std::string> folders;  ///< The folder itself, and each one inside it.
    std::vector<Error> errors;

    /// Adds another folder's files.
    void add(Listing other, std::size_t root);
    /// Differs if a file has been added, removed or changed.
    [[nodiscard]] std::uint64_t checksum() const;
    /// For `wait_for_change`.
    [[nodiscard]] FileSnapshot snapshot() const { return {checksum(), {folders.begin(), folders.end()}}; }
};

/// Lists a folder and all inside it, following links. Hidden files and editors' backups are passed over.
[[nodiscard]] Listing scan(const std::string& folder, int jobs = 0);

}  // namespace rondo::cook
