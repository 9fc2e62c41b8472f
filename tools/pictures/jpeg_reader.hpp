#pragma once

#include "pictures/picture.hpp"

namespace rondo::cook {

[[nodiscard]] inline bool is_jpeg(ByteView file) { return text_of(file).starts_with("\xFF\xD8"); }

/// A grey, RGB or CMYK JPEG, baseline or progressive, as it is stored: its colour profile and orientation are ignored.
[[nodiscard]] Expected<Bitmap> decode_jpeg(ByteView file, int max_side);

/// Whether a JPEG's Exif tag has viewers turn or mirror it.
[[nodiscard]] bool asks_to_be_turned(ByteView file);

}  // namespace rondo::cook
