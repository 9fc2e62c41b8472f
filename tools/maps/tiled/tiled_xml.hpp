#pragma once

#include "maps/node.hpp"

namespace rondo::cook::maps {

/// A map, tileset or template in Tiled's XML, as its JSON has it, so that one reader serves for both. Numbers stay
/// texts, tiles that are elements become CSV, and the root's name is in "type".
[[nodiscard]] Document tiled_xml(const Source& file, std::string text);

}  // namespace rondo::cook::maps
