#pragma once

#include <span>

#include "cook/importer.hpp"

namespace rondo::cook {

/// Every importer, in the order in which they are offered a file.
[[nodiscard]] std::span<const Importer* const> all_importers();

/// Imports one file with its facts, as a cook of its assets folder would: the nearest above it that has a manifest or
/// is called "assets", or else its own.
[[nodiscard]] Products import_alone(const std::string& path);

}  // namespace rondo::cook
