#pragma once

#include <cstdint>
#include <vector>

#include "maps/node.hpp"

namespace rondo::cook::maps {

/// The `count` global tile ids in the data of a layer, or of one of its chunks, in any of Tiled's encodings.
[[nodiscard]] std::vector<std::uint32_t> read_cells(const Node& layer, const Node& data, std::size_t count);

/// None if the text is not Base64. White space is passed over.
[[nodiscard]] std::optional<Bytes> from_base64(std::string_view text);

}  // namespace rondo::cook::maps
