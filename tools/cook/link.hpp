#pragma once

#include <expected>
#include <span>
#include <vector>

#include "cook/importer.hpp"

namespace rondo::cook {

/// Packs the atlas, and makes a pak of all that these imports made; or else gives what is wrong with each bad file.
[[nodiscard]] std::expected<Bytes, std::vector<Error>> make_pak(std::span<const Products> imports);

}  // namespace rondo::cook
