#pragma once

#include <rondo/base/bytes.hpp>
#include <rondo/render/picture.hpp>

namespace rondo::render {

/// A picture of at least one pixel, as an 8-bit RGBA PNG file.
[[nodiscard]] Bytes encode_png(const Picture& picture);

}  // namespace rondo::render
