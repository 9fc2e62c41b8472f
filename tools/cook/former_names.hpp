#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include <rondo/pak/pak_writer.hpp>

namespace rondo::cook {

/// What the manifest lists under "renamed".
struct Renames {
    std::string manifest{};  ///< Its path, for messages.
    std::map<std::string, std::string, std::less<>>
        steps{};  ///< From an old name to the next; empty if it was removed.
};

/// All that an `AssetId` can name in a pak, borrowed.
struct PresentNames {
    std::map<std::string_view, std::set<detail::PakKind>> assets{};  ///< With the keys of strings, as `strings_kind`.
    std::set<std::string_view> labels{};                             ///< Tags, slices, groups and buses.
};

/// Adds an entry for each former name of each asset, and gives the steps' mistakes. A step covers a name and all
/// below it: a folder's files, a project's levels and a sheet's frames.
[[nodiscard]] std::vector<Error> add_former_names(const Renames& renames, const PresentNames& present,
                                                  detail::PakWriter& pak);

}  // namespace rondo::cook
