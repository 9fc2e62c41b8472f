#include <algorithm>

#include <rondo/assets/art/art_contents.hpp>
#include <rondo/base/containers/compact_sort.hpp>

namespace rondo::detail {
namespace {

bool is_measure(float ems) { return std::abs(ems) <= 10'000; }

GlyphPiece piece_of(const GlyphRecord& glyph, std::string_view font) {
    const auto [page, x, y, width, height] = glyph.place;
    return {hash_name(part_name(font, page)), Rect::between(Vec2i{x, y}, Vec2i{x + width, y + height}),
            Vec2i{glyph.pen_x, glyph.pen_y}};
}

// `reader` is past the `FontRecord`.
bool read_outline_font(const PakEntry& entry, ByteReader& reader, const ArtContents& art, Font& font) {
    const auto record = reader.get<OutlineRecord>();
    const ByteView ranges = reader.get_bytes(std::uint64_t{record.ranges} * sizeof(CodeRange));
    reader.get_bytes(std::uint64_t{record.pictures} * sizeof(GlyphPicture) + record.file_size);
    font.ranges = {reinterpret_cast<const CodeRange*>(ranges.data()), ranges.size() / sizeof(CodeRange)};
    font.languages = text_of(reader.get_bytes(record.languages_size));
    font.texels_per_em = outline_texels_per_em;
    font.outlines = art.shaper->open_font(art.pak, entry);
    return font.outlines != nullptr;
}

bool read_font(const PakEntry& entry, ArtContents& art, std::vector<Cut>& cuts) {
    ByteReader reader(entry.bytes);
    const auto [ascent, line_height, texels_per_em, pages, glyphs, kerns, sprites] = reader.get<FontRecord>();
    if (!is_measure(ascent) || !is_measure(line_height) || art.fonts.size() == max_fonts) return false;
    Font& font = art.fonts.emplace_back(entry.hash, ascent, line_height, texels_per_em);
    if (texels_per_em == 0) return read_outline_font(entry, reader, art, font);

    const std::size_t first_page = art.glyph_pages.size();
    if (!is_measure(texels_per_em) || texels_per_em < 1 || pages > max_font_pages - first_page ||
        glyphs > Quad::max_rows - cuts.size()) {
        return false;
    }
    for (std::uint32_t i = 0; i < pages; ++i) {
        if (!read_page(reader, glyph_page_side, art.glyph_pages)) return false;
    }
    if (reader.remaining() != std::uint64_t{glyphs} * sizeof(GlyphRecord) + std::uint64_t{kerns} * sizeof(KernRecord))
        return false;

    font.bitmap = sprites > 0;
    for (std::uint32_t i = 0; i < glyphs; ++i) {
        const auto glyph = reader.get<GlyphRecord>();
        if (!is_measure(glyph.advance) || (i > 0 && glyph.code <= font.glyphs.back().code)) return false;
        font.glyphs.push_back({glyph.code, glyph.advance});
        if (glyph.place.width == 0) continue;
        if (font.bitmap) {
            font.pieces.push_back(piece_of(glyph, entry.name));
            font.glyphs.back().row = static_cast<std::uint32_t>(font.pieces.size());
            continue;
        }
        std::optional<Cut> cut = cut_of(glyph.place, std::span(art.glyph_pages).subspan(first_page));
        if (!cut) return false;
        cut->origin = Vec2(Vec2i{glyph.pen_x, glyph.pen_y}) / cut->texels.size();
        cut->page += static_cast<float>(first_page + 1);
        font.glyphs.back().row = static_cast<std::uint32_t>(cuts.size());
        cuts.push_back(*cut);
    }
    for (std::uint32_t i = 0; i < kerns; ++i) {
        if (!is_measure(font.kerns.emplace_back(reader.get<KernRecord>()).shift)) return false;
    }
    return std::ranges::is_sorted(font.kerns, {}, [](KernRecord kern) { return std::pair(kern.left, kern.right); });
}

}  // namespace

Expected<> read_fonts(const Pak& pak, ArtContents& art, std::vector<Cut>& cuts) {
    art.shaper = pak.find(shaper_kind, shaper_name) != nullptr ? full_shaper() : &small_shaper();
    if (art.shaper == nullptr)
        return fail("{}: has fonts that this program was not built for; build the game again", pak.path());
    Font built_in = built_in_font(cuts);
    // They stand in for one another in order of their names, which an author can choose.
    std::vector<PakEntry> entries(pak.entries(font_kind).begin(), pak.entries(font_kind).end());
    compact_sort(entries, {}, &PakEntry::name);
    for (const PakEntry& entry : entries) {
        if (!read_font(entry, art, cuts)) return pak.damaged(format_text("the font '{}' makes no sense", entry.name));
    }
    art.fonts.push_back(std::move(built_in));
    art.typesetter = std::make_unique<Typesetter>(FontChoice{art.fonts, *art.shaper, art.missing});
    return {};
}

std::size_t ArtContents::font_index(HashedName name) const {
    if (name.hash == 0) return fonts.size() - 1;
    const std::uint64_t hash = pak.present_name(font_kind, name).hash;
    for (std::size_t i = 0; i < fonts.size(); ++i) {
        if (fonts[i].hash == hash) return i;
    }
    missing.report("font", name, ".ttf");
    return fonts.size() - 1;
}

TextLayout ArtContents::lay_out(std::string_view text, const TextOptions& options, bool with_letters) const {
    return typesetter->set(text, nullptr, font_index(options.font), options, with_letters);
}

}  // namespace rondo::detail
