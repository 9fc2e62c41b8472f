#pragma once

#include <optional>
#include <string>

#include "cook/importer.hpp"

// What `info` and `preview` have in common.
namespace rondo::tool {

/// Which part of a file is meant.
struct PreviewChoice {
    std::optional<int> frame{};
    std::string level{};
    std::string world{};
};

/// Imports one file and logs its notes. Of several errors it logs all but the last, and returns that.
[[nodiscard]] Expected<cook::Products> import_asset(const std::string& path);

/// What the importer took the file for: "picture", "sheet", "font", "sound" and so on.
[[nodiscard]] std::string_view kind_of(const cook::Products& products);

/// Refuses a frame that the file does not have, and a level or a world of anything but a map.
[[nodiscard]] Expected<> check_choice(const cook::Products& products, const PreviewChoice& choice);

/// The facts of the first level that fits the choice; null for a map that is not made of levels. The error leaves the
/// file's name to the caller.
[[nodiscard]] Expected<const detail::Document*> chosen_level(const cook::Products& products,
                                                             const PreviewChoice& choice);

/// Logs the error, if there is one, and gives the exit status.
[[nodiscard]] int status_of(const Expected<>& outcome);

}  // namespace rondo::tool
