#pragma once

#include <string>
#include <vector>

#include <rondo/base/bytes.hpp>
#include <rondo/base/color.hpp>
#include <rondo/base/error.hpp>
#include <rondo/base/vec2.hpp>

namespace rondo::cook {

/// A decoded picture, with straight alpha.
struct Bitmap {
    Vec2i size{};
    std::vector<Color> pixels{};  ///< Row by row from the top.
};

/// The size of a PNG, from its header alone. One too large for an atlas page is refused. `path` is only for messages.
[[nodiscard]] Expected<Vec2i> png_size(ByteView file, const std::string& path);

/// A PNG of any depth and colour type, as it is stored: gamma and colour profiles are ignored.
[[nodiscard]] Expected<Bitmap> decode_png(ByteView file, const std::string& path);

}  // namespace rondo::cook
