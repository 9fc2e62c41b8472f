#pragma once

#include <string>

#include <rondo/base/bytes.hpp>
#include <rondo/base/error.hpp>

#include "cook/bitmap.hpp"

namespace rondo::cook {

/// The size of a PNG, from its header alone. One too large for an atlas page is refused. `path` is only for messages.
[[nodiscard]] Expected<Vec2i> png_size(ByteView file, const std::string& path);

/// A PNG of any depth and colour type, as it is stored: gamma and colour profiles are ignored.
[[nodiscard]] Expected<Bitmap> decode_png(ByteView file, const std::string& path);

}  // namespace rondo::cook
