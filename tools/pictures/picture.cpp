#include "pictures/picture.hpp"

#include "pictures/aseprite_file.hpp"
#include "pictures/jpeg_reader.hpp"
#include "pictures/orientation.hpp"
#include "pictures/png_reader.hpp"

namespace rondo::cook {

Expected<Bitmap> decode_picture(ByteView file, int max_side) {
    return decode_as_stored(file, max_side).transform([&](Bitmap&& stored) {
        return upright(std::move(stored), exif_orientation(file));
    });
}

Expected<Bitmap> decode_as_stored(ByteView file, int max_side) {
    if (is_png(file)) return decode_png(file, max_side);
    if (is_jpeg(file)) return decode_jpeg(file, max_side);
    if (aseprite::has_signature(file)) {
        return aseprite::parse(file)
            .and_then([](const aseprite::File& parts) { return aseprite::flatten(parts, 1); })
            .transform([](std::vector<Bitmap> frames) { return std::move(frames[0]); });
    }
    return fail("{}; export the picture as a PNG", file.empty() ? "is empty" : "is not a PNG, JPEG or Aseprite file");
}

Expected<Vec2i> picture_size(std::int64_t width, std::int64_t height, int max_side) {
    if (width <= 0 || height <= 0) return fail("is damaged (it gives no size); export it again");
    if (width > max_side || height > max_side) {
        return fail("is {}x{}, and a picture may be {} pixels on a side; shrink it or cut it up", width, height,
                    max_side);
    }
    if (width * height > max_picture_pixels) {
        return fail("is {}x{}, and a picture may have {} pixels; shrink it or cut it up", width, height,
                    max_picture_pixels);
    }
    return Vec2i{static_cast<int>(width), static_cast<int>(height)};
}

}  // namespace rondo::cook
