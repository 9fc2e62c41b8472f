#pragma once

#include <memory>
#include <optional>

#include "cook/cooked.hpp"

namespace rondo::cook {

/// What earlier cooks made. Its file may be lost or damaged at any time, which costs only the time to cook again.
struct CookCache {
    /// What tells that a whole pak is up to date.
    struct Summary {
        std::uint64_t listing = 0;               ///< `Listing::checksum`; 0 if the last cook cannot vouch for the pak.
        std::vector<Dependency> dependencies{};  ///< Beyond the listed files themselves. The pak is among them.
        std::vector<std::string> notes{};
    };

    std::map<std::string, std::shared_ptr<const Cooked>> sources;  ///< By path.
    CookedPages pages;

    /// Reads only a file's summary. `cooker` tells one build of the importers from another, whose file is no use.
    [[nodiscard]] static std::optional<Summary> read_summary(const std::string& path, std::uint64_t cooker);
    /// Reads the rest of it; empty if there is no such file. The products stay in the file, mapped.
    [[nodiscard]] static CookCache read(const std::string& path, std::uint64_t cooker);
    [[nodiscard]] Expected<> write(const std::string& path, std::uint64_t cooker, const Summary& summary) const;
};

}  // namespace rondo::cook
