#include "fonts/importer.hpp"

#include <algorithm>

#include <rondo/base/math/rect.hpp>
#include <rondo/text/font.hpp>

#include "cook/packer.hpp"
#include "fonts/distance_field.hpp"
#include "fonts/glyph_set.hpp"

namespace rondo::cook {
namespace {

using detail::glyph_page_side;

constexpr std::uint64_t max_font_size = std::uint64_t{1} << 26;
constexpr std::size_t max_characters = 32'768;
constexpr std::size_t max_segments = 8192;  // in one glyph
constexpr float max_glyph_side = 512;       // texels
constexpr const char* subset = "list the \"ranges\" that the game needs in the manifest";

// The whole texels that a glyph's field takes, from the pen. Empty if it leaves no mark.
Rect field_bounds(std::span<const Segment> outline) {
    if (outline.empty()) return {};
    Vec2 low = outline[0].from;
    Vec2 high = low;
    for (const Segment& segment : outline) {
        low = {std::min(low.x, segment.to.x), std::min(low.y, segment.to.y)};
        high = {std::max(high.x, segment.to.x), std::max(high.y, segment.to.y)};
    }
    return Rect::between({std::floor(low.x), std::floor(low.y)}, {std::ceil(high.x), std::ceil(high.y)})
        .grown(detail::glyph_reach - 1);
}

void draw_glyph(std::vector<Segment> outline, const detail::GlyphRecord& glyph, int page_width, std::span<Color> page) {
    const Vec2 pen = Vec2i{glyph.pen_x, glyph.pen_y};
    for (Segment& segment : outline) segment = {segment.from + pen, segment.to + pen};
    const detail::SpriteRecord& place = glyph.place;
    const std::vector<Color> texels = distance_field(outline, {place.width, place.height});
    for (std::size_t y = 0; y < place.height; ++y) {
        std::copy_n(&texels[y * place.width], place.width, &page[(place.y + y) * page_width + place.x]);
    }
}

Expected<> import_font(Import& import) {
    const std::string& path = import.source().path;
    const Expected<ByteView> file = import.read(max_font_size);
    if (!file) return fail(file.error());
    Expected<FontFile> font = FontFile::open(*file, path);
    if (!font) return fail(font.error());
    if (Expected<> kept = keep_wanted_characters(import, font->codes); !kept) return kept;
    if (font->codes.size() > max_characters)
        return fail("{}: has more than {} characters; {}", path, max_characters, subset);
    const float texels_per_em = font->codes.size() > 4000 ? 36 : 48;

    std::vector<detail::GlyphRecord> glyphs;
    std::vector<std::size_t> inked;
    std::vector<Vec2i> sizes;
    for (const char32_t code : font->codes) {
        const std::vector<Segment> outline = font->outline(code, texels_per_em);
        const Rect box = field_bounds(outline);
        if (outline.size() > max_segments ||
            !(std::max({box.w, box.h, std::abs(box.x), std::abs(box.y)}) <= max_glyph_side)) {
            return fail("{}: the glyph of U+{:04X} is too large or too intricate; {}", path,
                        static_cast<std::uint32_t>(code), subset);
        }
        glyphs.push_back({.code = code,
                          .advance = font->advance(code),
                          .pen_x = static_cast<std::int16_t>(-box.x),
                          .pen_y = static_cast<std::int16_t>(-box.y)});
        if (box.empty()) continue;
        inked.push_back(glyphs.size() - 1);
        sizes.push_back({static_cast<int>(box.w), static_cast<int>(box.h)});
    }
    const Packing packing = pack(sizes, {glyph_page_side, glyph_page_side}, 0);
    if (packing.pages.size() > detail::max_font_pages) {
        return fail("{}: does not fit, as a game's fonts may take {} pages of glyphs; {}", path, detail::max_font_pages,
                    subset);
    }

    std::vector<std::vector<Color>> pages;
    pages.reserve(packing.pages.size());
    for (const Vec2i size : packing.pages) pages.emplace_back(static_cast<std::size_t>(size.x) * size.y, colors::clear);
    for (std::size_t i = 0; i < inked.size(); ++i) {
        detail::GlyphRecord& glyph = glyphs[inked[i]];
        const int page = packing.places[i].page;
        glyph.place = record_of(packing.places[i], sizes[i]);
        draw_glyph(font->outline(glyph.code, texels_per_em), glyph, packing.pages[page].x, pages[page]);
    }

    const std::vector<detail::KernRecord> kerning = font->kerning();
    const auto count = [](const auto& items) { return static_cast<std::uint32_t>(items.size()); };
    detail::ByteWriter entry;
    entry.put(detail::FontRecord{font->ascent, font->line_height, texels_per_em, count(pages), count(glyphs),
                                 count(kerning)});
    for (std::size_t i = 0; i < pages.size(); ++i) {
        entry.put(std::bit_cast<detail::PageRecord>(packing.pages[i]));
        entry.put_bytes(std::as_bytes(std::span(pages[i])));
    }
    entry.put_bytes(std::as_bytes(std::span(glyphs)));
    entry.put_bytes(std::as_bytes(std::span(kerning)));
    import.add(detail::font_kind, import.source().name, entry.take());

    import.fact("kind", "font");
    import.fact("units_per_em", font->stated.units_per_em);
    import.fact("ascent", font->stated.ascent);
    import.fact("descent", font->stated.descent);
    import.fact("line_gap", font->stated.line_gap);
    import.fact("glyphs", font->stated.glyphs);
    import.fact("codepoints", font->stated.codepoints);
    import.fact("kernings", kerning.size());
    import.fact("pages", pages.size());
    return {};
}

}  // namespace

const Importer fonts{
    .takes = [](std::string_view extension) { return extension == ".ttf" || extension == ".otf"; },
    .run = import_font,
    .needs_characters = true,
};

}  // namespace rondo::cook
