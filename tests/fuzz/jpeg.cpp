#include "pictures/orientation.hpp"

using namespace rondo;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const ByteView file = std::as_bytes(std::span(data, size));
    static_cast<void>(cook::exif_orientation(file));
    const auto bitmap = cook::decode_picture(file, 64);
    RONDO_ASSERT(!bitmap || std::ssize(bitmap->pixels) == cook::pixels_in(bitmap->size), "pixels are missing");
    return 0;
}
