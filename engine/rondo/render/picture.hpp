#pragma once

#include <vector>

#include <rondo/base/math/color.hpp>
#include <rondo/base/math/vec2.hpp>

namespace rondo::render {

/// An image in memory, with straight alpha.
struct Picture {
    Vec2i size{};
    std::vector<Color> pixels{};  ///< Row by row from the top.

    /// The pixel in column `x` of row `y`.
    [[nodiscard]] Color at(int x, int y) const { return pixels.at(static_cast<std::size_t>(y) * size.x + x); }

    friend bool operator==(const Picture&, const Picture&) = default;
};

}  // namespace rondo::render
