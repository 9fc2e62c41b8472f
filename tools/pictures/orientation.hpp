#pragma once

#include "pictures/picture.hpp"

namespace rondo::cook {

/// The orientation, from 1 to 8, that a JPEG's or a PNG's Exif data gives; 1 if there is none.
[[nodiscard]] int exif_orientation(ByteView file);

/// A picture that is stored in that orientation, as viewers show it.
[[nodiscard]] Bitmap upright(Bitmap stored, int orientation);

}  // namespace rondo::cook
