#include <png.h>

#include <rondo/base/error.hpp>
#include <rondo/render/png.hpp>

namespace rondo::render {

Bytes encode_png(const Picture& picture) {
    const auto [width, height] = picture.size;
    RONDO_ASSERT(width > 0 && height > 0 && picture.pixels.size() == static_cast<std::size_t>(width) * height,
                 "a {}x{} picture has {} pixels; give it one for each place", width, height, picture.pixels.size());
    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = static_cast<png_uint_32>(width),
                    .height = static_cast<png_uint_32>(height),
                    .format = PNG_FORMAT_RGBA};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    Bytes file(size);
    const int written = png_image_write_to_memory(&image, file.data(), &size, 0, picture.pixels.data(), 0, nullptr);
    RONDO_ASSERT(written != 0, "a PNG could not be made ({}); close other programs", std::string_view(image.message));
    file.resize(size);
    return file;
}

}  // namespace rondo::render
