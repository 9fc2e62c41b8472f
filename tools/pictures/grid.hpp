#pragma once

#include <map>
#include <optional>
#include <string>

#include "pictures/frames.hpp"

namespace rondo::cook {

/// How the manifest has a picture cut into frames, row by row.
struct Grid {
    struct Tag {
        std::array<int, 2> frames{};  ///< The first and the last.
        detail::PlayOrder direction = detail::PlayOrder::forward;
        std::uint16_t plays = 0;           ///< 0 is for ever.
        std::optional<Duration> length{};  ///< Of each of its frames.
    };

    Vec2i size{};
    std::uint16_t margin = 0;
    std::uint16_t spacing = 0;
    std::optional<int> count{};  ///< If the last row is not full.
    Duration length = 100_ms;
    std::map<std::string, Tag> tags{};
};

[[nodiscard]] Expected<Frames> cut_grid(const Bitmap& picture, const Grid& grid);

}  // namespace rondo::cook
