#pragma once

#include <span>

#include "cook/importer.hpp"

namespace rondo::cook {

/// Every importer, in the order in which they are offered a file.
[[nodiscard]] std::span<const Importer* const> all_importers();

/// Imports one file with its facts, as a cook of its assets folder would: the nearest above it that has a manifest or
/// is called "assets", or else its own.
[[nodiscard]] Products import_alone(const std::string& path);

/// All that a dialogue needs to be played.
struct StoryFiles {
    std::vector<Products> imports{};  ///< The one that was named comes first.
    std::string language{};           ///< The manifest's.
    std::vector<Error> mistakes{};    ///< Likewise.
};

/// Imports a `.yarn` file. If it is in an assets folder, that folder's other ones and its string tables come too.
[[nodiscard]] StoryFiles import_story(const std::string& path);

/// Every string table and `.yarn` file of an assets folder.
[[nodiscard]] StoryFiles import_words(const std::string& folder);

}  // namespace rondo::cook
