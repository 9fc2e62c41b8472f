#include "pictures/orientation.hpp"

#include <bit>

#include "pictures/jpeg_reader.hpp"
#include "pictures/png_reader.hpp"

namespace rondo::cook {
namespace {

constexpr std::string_view exif_label("Exif\0\0", 6);

ByteView exif_in_jpeg(ByteView file) {
    constexpr int start_of_scan = 0xDA;
    constexpr int app1 = 0xE1;
    detail::ByteReader reader(file.subspan(2));
    for (int before = 0, byte = 0; reader.ok(); before = byte) {
        // A marker may follow stray bytes, and any number of 0xFF.
        byte = reader.get<std::uint8_t>();
        if (before != 0xFF || byte == 0xFF || byte < 0xC0) continue;
        if (byte == start_of_scan) break;
        const ByteView segment = reader.get_bytes(std::byteswap(reader.get<std::uint16_t>()) - 2);
        if (byte == app1 && text_of(segment).starts_with(exif_label)) return segment;
    }
    return {};
}

// Exif is a small TIFF file, in either byte order, whose first directory has the tag.
std::uint32_t orientation_in(ByteView tiff) {
    constexpr int orientation_tag = 0x0112;
    constexpr int long_type = 4;
    if (text_of(tiff).starts_with(exif_label)) tiff = tiff.subspan(exif_label.size());
    detail::ByteReader reader(tiff);
    const bool big_endian = text_of(reader.get_bytes(4)).starts_with("MM");
    const auto ordered = [&](auto value) { return big_endian ? std::byteswap(value) : value; };
    const std::uint32_t directory = ordered(reader.get<std::uint32_t>());
    reader = detail::ByteReader(tiff);
    reader.get_bytes(directory);
    for (int left = ordered(reader.get<std::uint16_t>()); left > 0 && reader.ok(); --left) {
        const int tag = ordered(reader.get<std::uint16_t>());
        const int type = ordered(reader.get<std::uint16_t>());
        reader.get_bytes(4);  // how many values it has
        detail::ByteReader value(reader.get_bytes(4));
        if (tag != orientation_tag) continue;
        return type == long_type ? ordered(value.get<std::uint32_t>()) : ordered(value.get<std::uint16_t>());
    }
    return 1;
}

}  // namespace

int exif_orientation(ByteView file) {
    const std::uint32_t given = is_jpeg(file)  ? orientation_in(exif_in_jpeg(file))
                                : is_png(file) ? orientation_in(png_chunk(file, "eXIf"))
                                               : 1;
    return given >= 1 && given <= 8 ? static_cast<int>(given) : 1;
}

Bitmap upright(Bitmap stored, int orientation) {
    if (orientation == 1) return stored;
    // From 5 on, the stored rows are the picture's columns.
    const bool transposed = orientation >= 5;
    const bool rows_reversed = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    const bool columns_reversed = orientation == 2 || orientation == 3 || orientation >= 7;
    Bitmap shown = clear_bitmap(transposed ? Vec2i{stored.size.y, stored.size.x} : stored.size);
    paint(shown, {}, shown.size, [&](Vec2i at) {
        const Vec2i from = transposed ? Vec2i{at.y, at.x} : at;
        return pixel_at(stored, {columns_reversed ? stored.size.x - 1 - from.x : from.x,
                                 rows_reversed ? stored.size.y - 1 - from.y : from.y});
    });
    return shown;
}

}  // namespace rondo::cook
