#include <rondo/text/shaping/harfbuzz_font.hpp>

#include "fonts/font_file.hpp"

using namespace rondo;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const ByteView file = std::as_bytes(std::span(data, size));
    const Expected<cook::FontFile> font = cook::FontFile::open(file, {});
    if (!font) return 0;
    RONDO_ASSERT(!font->codes.empty() && font->line_height > 0, "an empty font was accepted");
    Bytes streams;
    std::ignore = font->pictures(streams);

    const Bytes tables = font->needed_tables();
    detail::ByteWriter entry;
    entry.put(detail::FontRecord{});
    entry.put(detail::OutlineRecord{.file_size = static_cast<std::uint32_t>(tables.size())});
    entry.put_bytes(tables);
    const auto opened = detail::HarfBuzzFont::open({}, {.bytes = entry.view()});
    if (!opened) return 0;
    const std::u32string_view text = std::u32string_view(font->codes).substr(0, 4);
    for (const detail::ShapedGlyph& glyph : opened->shape({text, 0, text.size()}))
        RONDO_ASSERT(glyph.id < opened->glyph_count && glyph.cluster < text.size(), "a glyph is out of range");
    for (std::uint32_t glyph = 0; glyph < std::min(opened->glyph_count, 4U); ++glyph) {
        const detail::GlyphImage image = opened->draw(glyph);
        RONDO_ASSERT(std::ssize(image.texels) == std::ptrdiff_t{image.size.x} * image.size.y, "a glyph lacks texels");
    }
    return 0;
}
