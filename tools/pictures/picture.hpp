#pragma once

#include <rondo/base/bytes.hpp>
#include <rondo/base/error.hpp>
#include <rondo/pak/art_format.hpp>

#include "cook/bitmap.hpp"

// The errors of this folder's readers leave the file's name to the caller.
namespace rondo::cook {

/// The longest side of a picture that is cut up before it reaches the atlas.
inline constexpr int max_sheet_side = 65'500;
/// The most pixels in any picture, and in all the frames of a sheet.
inline constexpr std::int64_t max_picture_pixels = std::int64_t{1} << 26;

/// A PNG, a JPEG or the first frame of an Aseprite file, told apart by their contents. One that is too large is refused
/// before it is decoded. It is turned upright, as its Exif orientation says.
[[nodiscard]] Expected<Bitmap> decode_picture(ByteView file, int max_side = detail::max_page_side);
/// Likewise, but not turned.
[[nodiscard]] Expected<Bitmap> decode_as_stored(ByteView file, int max_side = detail::max_page_side);

/// The size that a header gives, if it is within the limits.
[[nodiscard]] Expected<Vec2i> picture_size(std::int64_t width, std::int64_t height,
                                           int max_side = detail::max_page_side);

[[nodiscard]] inline std::int64_t pixels_in(Vec2i size) { return std::int64_t{size.x} * size.y; }

[[nodiscard]] inline Bitmap clear_bitmap(Vec2i size) { return {size, std::vector(pixels_in(size), colors::clear)}; }

/// A pixel that is known to be inside.
[[nodiscard]] auto& pixel_at(auto& bitmap, Vec2i at) {
    return bitmap.pixels[static_cast<std::size_t>(at.y) * bitmap.size.x + at.x];
}

/// Whether a rectangle lies within one of the size `whole`.
[[nodiscard]] inline bool lies_within(Vec2i corner, Vec2i size, Vec2i whole) {
    return corner.x >= 0 && corner.y >= 0 && size.x >= 0 && size.y >= 0 && size.x <= whole.x - corner.x &&
           size.y <= whole.y - corner.y;
}

/// Sets each pixel of a rectangle that lies within `bitmap` to `source(at)`, where `at` counts from its corner.
void paint(Bitmap& bitmap, Vec2i corner, Vec2i size, const auto& source) {
    for (Vec2i at; at.y < size.y; ++at.y) {
        for (at.x = 0; at.x < size.x; ++at.x) pixel_at(bitmap, corner + at) = source(at);
    }
}

}  // namespace rondo::cook
