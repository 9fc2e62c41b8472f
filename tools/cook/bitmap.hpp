#pragma once

#include <vector>

#include <rondo/base/math/color.hpp>
#include <rondo/base/math/vec2.hpp>

namespace rondo::cook {

/// A decoded picture, with straight alpha.
struct Bitmap {
    Vec2i size{};
    std::vector<Color> pixels{};  ///< Row by row from the top.
};

}  // namespace rondo::cook
