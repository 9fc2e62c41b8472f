#pragma once

#include "pictures/picture.hpp"

namespace rondo::cook {

[[nodiscard]] inline bool is_jpeg(ByteView file) { return text_of(file).starts_with("\xFF\xD8"); }

/// A grey, RGB or CMYK JPEG, baseline or progressive, as it is stored. Its colour profile is ignored.
[[nodiscard]] Expected<Bitmap> decode_jpeg(ByteView file, int max_side);

}  // namespace rondo::cook
