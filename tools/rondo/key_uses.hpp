#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

namespace rondo::tool {

/// What a project's code and data spell out, by which to guess whether a string's key is used.
struct KeyUses {
    std::set<std::string, std::less<>> words;
    std::set<std::string, std::less<>> stems;  ///< Such as "item." of `"item." + name` or `"item.{}"`.
    std::map<std::string, std::string> asked;  ///< The keys of `phrase` and `localized`, each with its file and line.
    bool has_code = false;

    /// Reads the sources and the data files under a folder, but for builds and the files that are `left_out`.
    [[nodiscard]] static KeyUses under(const std::string& folder, const std::set<std::string>& left_out);

    [[nodiscard]] bool uses(std::string_view key) const;
};

}  // namespace rondo::tool
