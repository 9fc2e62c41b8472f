#pragma once

#include <string>
#include <vector>

#include "cook/importer.hpp"

namespace rondo::cook {

/// What an assets folder holds.
struct Listing {
    std::vector<Source> sources;       ///< Sorted by name, then extension.
    std::vector<std::string> folders;  ///< The folder itself, and each one inside it.
    std::vector<Error> errors;
};

/// Lists a folder and all inside it, following links. Hidden files and editors' backups are passed over.
[[nodiscard]] Listing scan(const std::string& folder);

}  // namespace rondo::cook
