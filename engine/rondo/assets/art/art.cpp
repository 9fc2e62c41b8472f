#include <algorithm>

#include <rondo/assets/art/art.hpp>
#include <rondo/assets/art/art_contents.hpp>
#include <rondo/base/containers/compact_sort.hpp>
#include <rondo/pak/art_format.hpp>

namespace rondo {
namespace detail {
namespace {

bool read_page(ByteReader& reader, std::uint32_t max_side, std::vector<Page>& pages) {
    const auto [width, height] = reader.get<PageRecord>();
    if (width == 0 || height == 0 || width > max_side || height > max_side) return false;
    pages.push_back(
        {{static_cast<int>(width), static_cast<int>(height)}, reader.get_bytes(std::size_t{width} * height * 4)});
    return reader.ok();
}

// Nothing if it is empty, or is not within its page.
std::optional<Cut> cut_of(SpriteRecord place, std::span<const Page> pages) {
    const auto [page, x, y, width, height] = place;
    if (page >= pages.size() || width == 0 || height == 0 || x + width > pages[page].size.x ||
        y + height > pages[page].size.y) {
        return {};
    }
    return Cut{.texels = Rect::between(Vec2i{x, y}, Vec2i{x + width, y + height}), .page = static_cast<float>(page)};
}

// Where each page of the file is among those that are loaded, or else one of these.
using PagePlaces = std::array<int, max_pages>;
constexpr int no_such_page = -1;
constexpr int page_not_loaded = -2;

Expected<> read_pages(const Pak& pak, std::vector<Page>& pages, PagePlaces& places) {
    places.fill(no_such_page);
    for (std::size_t number = 0; number < places.size(); ++number) {
        const std::string name = format_text("{}", number);
        if (const PakEntry* entry = pak.find(page_kind, name)) {
            places[number] = static_cast<int>(pages.size());
            ByteReader reader(entry->bytes);
            if (!read_page(reader, max_page_side, pages) || reader.remaining() != 0)
                return pak.damaged("an atlas page has the wrong size");
        } else if (pak.group_of(page_kind, name) != nullptr) {
            places[number] = page_not_loaded;
        } else {
            break;
        }
    }
    if (pages.size() != pak.entries(page_kind).size()) return pak.damaged("an atlas page is missing");
    return {};
}

std::optional<Cut> sprite_cut(SpriteRecord record, std::span<const Page> pages, const PagePlaces& places) {
    const int number = record.page & ~SpriteRecord::nearest;
    const bool nearest = number != record.page;
    if (number >= max_pages || places[number] == no_such_page) return {};
    // It has its true size meanwhile, so that nothing in a game moves when the group arrives.
    if (places[number] == page_not_loaded) {
        return Cut{.texels = Rect::between({}, Vec2i{record.width, record.height}), .page = Cut::checkered};
    }
    record.page = static_cast<std::uint16_t>(places[number]);
    std::optional<Cut> cut = cut_of(record, pages);
    if (cut && nearest) cut->page += Cut::nearest;
    return cut;
}

Expected<> read_sprites(const Pak& pak, std::vector<Page>& pages, SpriteTable& table) {
    PagePlaces places{};
    if (auto read = read_pages(pak, pages, places); !read) return read;
    if (pak.entries(sprite_kind).size() > max_sprites) return pak.damaged("it has too many sprites");
    for (const PakEntry& entry : pak.entries(sprite_kind)) {
        std::optional<Cut> cut = sprite_cut(ByteReader(entry.bytes).get<SpriteRecord>(), pages, places);
        if (!cut || entry.bytes.size() != sizeof(SpriteRecord)) {
            return pak.damaged(format_text("the sprite '{}' lies outside its page", entry.name));
        }
        cut->sprite = static_cast<float>(table.cuts.size());
        table.cuts.push_back(*cut);
        table.hashes.push_back(entry.hash);
        table.names.emplace_back(entry.name);
    }
    table.index();
    return {};
}

bool is_measure(float ems) { return std::abs(ems) <= 10'000; }

GlyphPiece piece_of(const GlyphRecord& glyph, std::string_view font) {
    const auto [page, x, y, width, height] = glyph.place;
    return {hash_name(part_name(font, page)), Rect::between(Vec2i{x, y}, Vec2i{x + width, y + height}),
            Vec2i{glyph.pen_x, glyph.pen_y}};
}

bool read_font(const PakEntry& entry, ArtContents& art, std::vector<Cut>& cuts) {
    ByteReader reader(entry.bytes);
    const auto [ascent, line_height, texels_per_em, pages, glyphs, kerns, sprites] = reader.get<FontRecord>();
    const std::size_t first_page = art.glyph_pages.size();
    if (!is_measure(ascent) || !is_measure(line_height) || !is_measure(texels_per_em) || texels_per_em < 1 ||
        pages > max_font_pages - first_page || glyphs > Quad::max_rows - cuts.size()) {
        return false;
    }
    for (std::uint32_t i = 0; i < pages; ++i) {
        if (!read_page(reader, glyph_page_side, art.glyph_pages)) return false;
    }
    if (reader.remaining() != std::uint64_t{glyphs} * sizeof(GlyphRecord) + std::uint64_t{kerns} * sizeof(KernRecord))
        return false;

    Font& font = art.fonts.emplace_back(entry.hash, ascent, line_height, texels_per_em);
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

Expected<> read_fonts(const Pak& pak, ArtContents& art, std::vector<Cut>& cuts) {
    Font built_in = built_in_font(cuts);
    // They stand in for one another in order of their names, which an author can choose.
    std::vector<PakEntry> entries(pak.entries(font_kind).begin(), pak.entries(font_kind).end());
    detail::compact_sort(entries, {}, &PakEntry::name);
    for (const PakEntry& entry : entries) {
        if (!read_font(entry, art, cuts)) return pak.damaged(format_text("the font '{}' makes no sense", entry.name));
    }
    art.fonts.push_back(std::move(built_in));
    return {};
}

Expected<> read_shaders(const Pak& pak, std::vector<ShaderCode>& shaders) {
    constexpr std::uint32_t spirv_magic = 0x07230203;
    if (pak.entries(shader_kind).size() > max_shaders) return pak.damaged("it has too many shaders");
    for (const PakEntry& entry : pak.entries(shader_kind)) {
        ByteReader reader(entry.bytes);
        const auto [interface_id, words] = reader.get<ShaderRecord>();
        const ByteView code = reader.get_bytes(std::min(words, Pak::max_size) * 4);
        if (ByteReader(code).get<std::uint32_t>() != spirv_magic) {
            return pak.damaged(format_text("the shader '{}' has no code", entry.name));
        }
        const std::span spirv(reinterpret_cast<const std::uint32_t*>(code.data()), code.size() / 4);
        shaders.push_back({entry.hash, entry.name, text_of(reader.get_bytes(reader.remaining())), spirv, interface_id});
    }
    return {};
}

}  // namespace

std::uint32_t ArtContents::sprite_row(HashedName name) const {
    const std::uint32_t row = sprites->find(pak.present_name(sprite_kind, name).hash);
    if (row == SpriteTable::placeholder) missing.report("sprite", name, ".png");
    return row;
}

Program ArtContents::program(HashedName shader) const {
    shader = pak.present_name(shader_kind, shader);
    const auto found = std::ranges::lower_bound(shaders, shader.hash, {}, &ShaderCode::hash);
    if (found != shaders.end() && found->hash == shader.hash) {
        return static_cast<Program>(static_cast<int>(Program::first_custom) + (found - shaders.begin()));
    }
    missing.report("shader", shader, ".glsl");
    return Program::plain;
}

TextLayout ArtContents::layout(const TextOptions& options) const {
    const std::uint64_t font = pak.present_name(font_kind, options.font).hash;
    for (std::size_t i = 0; i < fonts.size(); ++i) {
        if (fonts[i].hash == font) return {fonts, i, options};
    }
    missing.report("font", options.font, ".ttf");
    return {fonts, fonts.size() - 1, options};
}

}  // namespace detail

Art::Art() : Art(*open({})) {}

Expected<Art> Art::open(const detail::Pak& pak) {
    const auto contents = std::make_shared<detail::ArtContents>();
    const auto table = std::make_shared<detail::SpriteTable>();
    contents->pak = pak;
    contents->missing = pak.missing();
    contents->sprites = table;
    table->source = pak.identity();
    if (auto read = detail::read_sprites(pak, contents->pages, *table); !read) return fail(read.error());
    if (auto read = detail::read_shaders(pak, contents->shaders); !read) return fail(read.error());
    if (auto read = detail::read_fonts(pak, *contents, table->cuts); !read) return fail(read.error());
    if (auto read = detail::read_sheets(pak, contents->sheets); !read) return fail(read.error());
    return Art(contents);
}

bool Art::has_sprite(HashedName name) const {
    name = contents_->pak.present_name(detail::sprite_kind, name);
    return contents_->sprites->find(name.hash) != detail::SpriteTable::placeholder;
}

Vec2i Art::sprite_size(HashedName name) const {
    const Rect texels = contents_->sprites->cuts[contents_->sprite_row(name)].texels;
    return {static_cast<int>(texels.w), static_cast<int>(texels.h)};
}

const detail::ArtContents& detail::contents_of(const Art& art) { return *art.contents_; }

Vec2 Art::measure_text(std::string_view format, fmt::format_args values, const TextOptions& options) const {
    if (!values.get(0)) return contents_->layout(options).measure(format);
    const std::string text = detail::vformat_text(format, values);
    return contents_->layout(options).measure(text);
}

}  // namespace rondo
