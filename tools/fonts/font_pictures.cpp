#include <unordered_map>
#include <utility>

#include <hb-ot.h>
#include <hb.h>
#include <libdeflate.h>

#include "fonts/font_file.hpp"
#include "pictures/png_reader.hpp"

// A game has no reader of PNGs, so a font's are stored as deflated pixels.
namespace rondo::cook {
namespace {

// Premultiplied. Emoji usually have few enough colours for a palette, and then `colors` counts those.
Bytes picture_bytes(std::vector<Color> pixels, std::uint32_t& colors) {
    std::unordered_map<std::uint32_t, std::byte> known;
    detail::ByteWriter palette;
    Bytes indices;
    for (Color last = {0, 0, 1, 0}; Color& pixel : pixels) {
        const auto scaled = [&](int channel) { return static_cast<std::uint8_t>((channel * pixel.a + 127) / 255); };
        pixel = {scaled(pixel.r), scaled(pixel.g), scaled(pixel.b), pixel.a};
        if (std::exchange(last, pixel) == pixel || known.size() > 256) {
            indices.push_back(indices.back());
            continue;
        }
        const auto [found, added] =
            known.try_emplace(std::bit_cast<std::uint32_t>(pixel), static_cast<std::byte>(known.size()));
        if (added) palette.put(pixel);
        indices.push_back(found->second);
    }
    colors = known.size() <= 256 ? static_cast<std::uint32_t>(known.size()) : 0;
    const ByteView direct = std::as_bytes(std::span(pixels));
    if (colors == 0) return {direct.begin(), direct.end()};
    palette.put_bytes(indices);
    return palette.take();
}

}  // namespace

Expected<std::vector<detail::GlyphPicture>> FontFile::pictures(Bytes& data) const {
    std::vector<detail::GlyphPicture> all;
    if (hb_ot_color_has_png(hb_font_get_face(font_.get())) == 0) return all;
    const std::shared_ptr<libdeflate_compressor> deflater(libdeflate_alloc_compressor(6), libdeflate_free_compressor);
    if (!deflater) throw std::bad_alloc();
    const auto in_ems = [this](hb_position_t length) {
        return static_cast<float>(length) / static_cast<float>(stated.units_per_em);
    };
    std::size_t pixels = 0;
    for (std::uint32_t glyph = 0; glyph < stated.glyphs; ++glyph) {
        const std::shared_ptr<hb_blob_t> png(hb_ot_color_glyph_reference_png(font_.get(), glyph), hb_blob_destroy);
        unsigned size = 0;
        const char* start = hb_blob_get_data(png.get(), &size);
        hb_glyph_extents_t extents{};
        if (size == 0 || hb_font_get_glyph_extents(font_.get(), glyph, &extents) == 0 || extents.width <= 0) continue;
        Expected<Bitmap> bitmap = decode_png(bytes_of({start, size}), detail::GlyphPicture::max_side);
        if (!bitmap) return fail("the picture of glyph {} {}", glyph, bitmap.error().message);
        pixels += bitmap->pixels.size();
        if (pixels > std::size_t{1} << 28) return fail("has over 1 GiB of pictures; take some out");

        detail::GlyphPicture picture{.glyph = glyph,
                                     .start = static_cast<std::uint32_t>(data.size()),
                                     .width = static_cast<std::uint16_t>(bitmap->size.x),
                                     .height = static_cast<std::uint16_t>(bitmap->size.y),
                                     .left = in_ems(extents.x_bearing),
                                     .top = -in_ems(extents.y_bearing),
                                     .ems_across = in_ems(extents.width)};
        const Bytes bytes = picture_bytes(std::move(bitmap->pixels), picture.colors);
        data.resize(picture.start + libdeflate_deflate_compress_bound(deflater.get(), bytes.size()));
        picture.size = static_cast<std::uint32_t>(libdeflate_deflate_compress(
            deflater.get(), bytes.data(), bytes.size(), &data[picture.start], data.size() - picture.start));
        data.resize(picture.start + picture.size);
        all.push_back(picture);
    }
    return all;
}

}  // namespace rondo::cook
