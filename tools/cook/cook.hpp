#pragma once

#include <expected>
#include <span>
#include <vector>

#include "cook/importer.hpp"

namespace rondo::cook {

/// A pak of these files, which are sorted by name; or else what is wrong with each bad one.
[[nodiscard]] std::expected<Bytes, std::vector<Error>> make_pak(std::span<const Source> sources);

}  // namespace rondo::cook
