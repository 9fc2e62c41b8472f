#pragma once

#include <rondo/assets/catalog.hpp>
#include <rondo/devtools/inspector/panels.hpp>

namespace rondo::detail::inspect {

/// The names in a game's pak: of its assets, groups, tags and slices, and those in its data. It borrows `assets`.
[[nodiscard]] AssetNames asset_names(const Catalog& assets);

}  // namespace rondo::detail::inspect
