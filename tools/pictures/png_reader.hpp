#pragma once

#include "pictures/picture.hpp"

namespace rondo::cook {

[[nodiscard]] inline bool is_png(ByteView file) { return text_of(file).starts_with("\x89PNG\r\n\x1A\n"); }

/// The contents of a PNG's first chunk of this name; empty if it has none.
[[nodiscard]] ByteView png_chunk(ByteView file, std::string_view wanted);

/// A PNG of any depth and colour type, as it is stored: gamma and colour profiles are ignored.
[[nodiscard]] Expected<Bitmap> decode_png(ByteView file, int max_side);

}  // namespace rondo::cook
