#include <memory>

#include <libdeflate.h>

#include <rondo/base/error.hpp>
#include <rondo/render/png.hpp>

namespace rondo::render {
namespace {

void put_big_endian(detail::ByteWriter& out, std::size_t value) {
    out.put(std::byteswap(static_cast<std::uint32_t>(value)));
}

void put_chunk(detail::ByteWriter& out, std::string_view type, ByteView data) {
    put_big_endian(out, data.size());
    out.put_bytes(bytes_of(type));
    out.put_bytes(data);
    const std::uint32_t crc = libdeflate_crc32(0, type.data(), type.size());
    put_big_endian(out, data.empty() ? crc : libdeflate_crc32(crc, data.data(), data.size()));
}

// Each row as its difference from the one above, which suits flat colours and enlarged pixels.
std::vector<std::uint8_t> filtered_rows(const Picture& picture) {
    constexpr std::uint8_t filter_up = 2;
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(picture.pixels.data());
    const std::size_t stride = picture.size.x * sizeof(Color);
    std::vector<std::uint8_t> rows((stride + 1) * picture.size.y);
    std::uint8_t* out = rows.data();
    for (int y = 0; y < picture.size.y; ++y) {
        *out++ = filter_up;
        for (std::size_t i = y * stride; i < (y + 1) * stride; ++i) {
            *out++ = static_cast<std::uint8_t>(y > 0 ? bytes[i] - bytes[i - stride] : bytes[i]);
        }
    }
    return rows;
}

}  // namespace

Bytes encode_png(const Picture& picture) {
    const auto [width, height] = picture.size;
    RONDO_ASSERT(width > 0 && height > 0 && picture.pixels.size() == static_cast<std::size_t>(width) * height,
                 "a {}x{} picture has {} pixels; give it one for each place", width, height, picture.pixels.size());
    const std::vector<std::uint8_t> rows = filtered_rows(picture);
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
        libdeflate_alloc_compressor(6), libdeflate_free_compressor);
    RONDO_ASSERT(compressor != nullptr, "there is no memory left to write a PNG; close other programs");
    Bytes packed(libdeflate_zlib_compress_bound(compressor.get(), rows.size()));
    packed.resize(libdeflate_zlib_compress(compressor.get(), rows.data(), rows.size(), packed.data(), packed.size()));

    detail::ByteWriter header;
    put_big_endian(header, width);
    put_big_endian(header, height);
    header.put_bytes(bytes_of({"\x08\x06\0\0\0", 5}));  // 8 bits, RGBA, not interlaced

    detail::ByteWriter file;
    file.put_bytes(bytes_of("\x89PNG\r\n\x1A\n"));
    put_chunk(file, "IHDR", header.take());
    put_chunk(file, "IDAT", packed);
    put_chunk(file, "IEND", {});
    return file.take();
}

}  // namespace rondo::render
