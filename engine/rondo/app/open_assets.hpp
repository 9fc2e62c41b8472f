#pragma once

#include <string>

#include <rondo/assets/catalog.hpp>

namespace rondo {

/// Reads a pak. `run` does this by itself; a test does it for `SimOptions::assets`. It is part of rondo::sim.
[[nodiscard]] Expected<Catalog> open_assets(const std::string& path);

}  // namespace rondo
