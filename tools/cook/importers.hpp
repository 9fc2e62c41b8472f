#pragma once

#include <span>

#include "cook/importer.hpp"

namespace rondo::cook {

/// Every importer, in the order in which they are offered a file.
[[nodiscard]] std::span<const Importer* const> all_importers();

/// Imports one file with its facts, as if its folder were the assets folder. It takes its settings from the nearest
/// manifest above it.
[[nodiscard]] Products import_alone(const std::string& path);

}  // namespace rondo::cook
