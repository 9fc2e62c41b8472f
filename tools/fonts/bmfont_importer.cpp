#include <algorithm>
#include <array>

#include <rondo/assets/art/sheet.hpp>
#include <rondo/state/reflect/reflect.hpp>

#include "cook/encoding.hpp"
#include "cook/packer.hpp"
#include "fonts/bmfont_file.hpp"
#include "fonts/importer.hpp"
#include "pictures/picture.hpp"

// Characters are copied out of the font's pages onto sprites of their own. That leaves behind the empty space, and the
// several ways in which a page can hold them.
namespace rondo::cook {
namespace {

using Char = BmFont::Char;

constexpr std::uint64_t max_descriptor_size = std::uint64_t{1} << 24;
constexpr std::size_t max_bitmap_characters = 65'536;
constexpr std::size_t max_descriptor_pages = 256;
constexpr int max_measure = 2040;  // of a character, so that it fits a page that any GPU can hold

// What the manifest may say of a bitmap font.
struct BmFontSettings {
    std::string encoding;  // of its pages' names, and of its codes unless they are Unicode
};

Expected<> decode_page_names(BmFont& font, const std::string& encoding) {
    for (auto& [number, name] : font.pages) {
        if (!first_line_not_utf8(name)) continue;
        if (encoding.empty()) {
            return fail(
                R"(the name of page {} is not UTF-8; rename that file, or name the font's "encoding" in rondo.json)",
                number);
        }
        Expected<std::string> decoded = from_encoding(name, encoding);
        if (!decoded) return fail(decoded.error());
        name = *std::move(decoded);
    }
    return {};
}

// A font that is not in Unicode has a byte for each character.
Expected<> decode_codes(BmFont& font, std::string encoding) {
    const auto beyond_ascii = [](int code) { return code >= 0x80 && code <= 0xFF; };
    if (font.code_page == BmFont::CodePage::unicode || std::ranges::none_of(font.chars, beyond_ascii, &Char::code)) {
        return {};
    }
    if (encoding.empty() && font.code_page == BmFont::CodePage::other) {
        return fail(R"(is not in Unicode; export it as Unicode, or name its "encoding" in rondo.json)");
    }
    if (encoding.empty()) encoding = "windows-1252";
    if (const auto known = from_encoding({}, encoding); !known) return fail(known.error());
    std::array<int, 256> points{};
    for (int code = 0x80; code <= 0xFF; ++code) {
        const std::string letter = from_encoding(std::string(1, static_cast<char>(code)), encoding).value_or("");
        std::string_view rest = letter;
        points[code] = rest.empty() ? code : static_cast<int>(take_code_point(rest));
    }
    const auto decode = [&](int& code) { code = beyond_ascii(code) ? points[code] : code; };
    for (Char& each : font.chars) decode(each.code);
    for (BmFont::Kerning& pair : font.kernings) decode(pair.first), decode(pair.second);
    return {};
}

// In order of their codes. Of two records for one character, the later holds.
Expected<std::vector<Char>> checked_chars(const BmFont& font) {
    const auto is_measure = [](auto... pixels) { return ((std::abs(pixels) <= max_measure) && ...); };
    if (!is_measure(font.size, font.line_height, font.base)) {
        return fail("has lines of more than {} pixels; export it smaller", max_measure);
    }
    std::map<int, Char> by_code;
    std::int64_t pixels = 0;
    for (Char each : font.chars) {
        if (each.code == -1) each.code = 0xFFFD;
        if (each.code < 0 || each.code > 0x10FFFF || each.size.x < 0 || each.size.y < 0 ||
            !is_measure(each.size.x, each.size.y, each.offset.x, each.offset.y, each.advance)) {
            return fail("gives the character {} an impossible code, or a measure over {}; export it again", each.code,
                        max_measure);
        }
        if (pixels_in(each.size) > 0 && !font.pages.contains(each.page)) {
            return fail("puts the character {} on page {}, which it does not name; export it again", each.code,
                        each.page);
        }
        pixels += pixels_in(each.size);
        by_code[each.code] = each;
    }
    if (by_code.size() > max_bitmap_characters || pixels > max_picture_pixels / 2 ||
        font.pages.size() > max_descriptor_pages) {
        return fail("has more than {} characters, {} pages or {} pixels; export only what the game needs",
                    max_bitmap_characters, max_descriptor_pages, max_picture_pixels / 2);
    }
    std::vector<Char> chars;
    chars.reserve(by_code.size());
    for (const auto& [code, each] : by_code) chars.push_back(each);
    return chars;
}

std::vector<detail::KernRecord> kerns_of(const BmFont& font, std::span<const Char> chars) {
    const auto index = [&](int code) -> std::optional<std::uint16_t> {
        const auto found = std::ranges::lower_bound(chars, code, {}, &Char::code);
        if (found == chars.end() || found->code != code) return {};
        return static_cast<std::uint16_t>(found - chars.begin());
    };
    std::map<std::pair<std::uint16_t, std::uint16_t>, float> shifts;
    for (const auto& [first, second, amount] : font.kernings) {
        const auto left = index(first);
        const auto right = index(second);
        if (left && right) shifts[{*left, *right}] = clamped(amount, -max_measure, max_measure);
    }
    std::vector<detail::KernRecord> kerns;
    kerns.reserve(shifts.size());
    for (const auto& [pair, shift] : shifts)
        kerns.push_back({pair.first, pair.second, shift / static_cast<float>(font.size)});
    return kerns;
}

// Whether a page has one number for each pixel: an 8-bit file, white on black, or the same in every channel.
bool is_mask(const Bitmap& page) {
    const auto all = [&](const auto& holds) { return std::ranges::all_of(page.pixels, holds); };
    return all([](Color c) { return c.r == c.g && c.r == c.b; }) &&
           (all([&](Color c) { return c.a == page.pixels[0].a; }) || all([](Color c) { return c.a == c.r; }));
}

Color ink_of(Color pixel, const BmFont& font, int channels, bool mask) {
    const bool alone = font.packed && std::has_single_bit(channels & 15U);
    if (!alone && !mask) return pixel;
    const int level =
        alone ? std::array{pixel.b, pixel.g, pixel.r, pixel.a}[std::countr_zero(channels & 15U)] : pixel.r;
    if (!font.encodes_outline) return {255, 255, 255, static_cast<std::uint8_t>(level)};
    const auto light = static_cast<std::uint8_t>(std::max(2 * level - 255, 0));
    return {light, light, light, static_cast<std::uint8_t>(std::min(2 * level, 255))};
}

// One of the font's pages is decoded at a time.
Expected<std::vector<Bitmap>> copy_chars(Import& import, const BmFont& font, std::span<const Char> inked,
                                         const Packing& packing) {
    std::vector<Bitmap> pictures;
    pictures.reserve(packing.pages.size());
    for (const Vec2i size : packing.pages) pictures.push_back(clear_bitmap(size));
    std::int64_t decoded = 0;
    for (const auto& [number, reference] : font.pages) {
        const Expected<File> file = import.open(import.source(), reference);
        if (!file) return fail(file.error());
        import.consume(file->source);
        const Expected<Bitmap> page = decode_picture(file->bytes, max_sheet_side);
        if (!page) return fail("{}: {}", file->source.path, page.error().message);
        decoded += pixels_in(page->size);
        if (decoded > 4 * max_picture_pixels) return import.fail("has pages of more than 1 GiB; export fewer");
        // Some tools give a page's size loosely, and some crop the page.
        if (const Vec2i was = font.page_size; was.x > 0 && was.y > 0 && page->size.x > was.x && page->size.y > was.y) {
            return import.fail(
                "was made for pages of {}x{}, and {} is larger; export the two together, or correct scaleW and scaleH",
                was.x, was.y, file->source.path);
        }
        const bool mask = is_mask(*page);
        for (std::size_t i = 0; i < inked.size(); ++i) {
            const Char& each = inked[i];
            if (each.page != number) continue;
            if (!lies_within(each.corner, each.size, page->size)) {
                return import.fail("puts the character {} outside {}, which is {}x{}; export the two together",
                                   each.code, file->source.path, page->size.x, page->size.y);
            }
            paint(pictures[packing.places[i].page], packing.places[i].corner, each.size,
                  [&](Vec2i at) { return ink_of(pixel_at(*page, each.corner + at), font, each.channels, mask); });
        }
    }
    return pictures;
}

Bytes bitmap_font_entry(const BmFont& font, std::span<const Char> chars, const Packing& packing) {
    const auto em = static_cast<float>(font.size);
    const std::vector<detail::KernRecord> kerns = kerns_of(font, chars);
    const auto count = [](const auto& items) { return static_cast<std::uint32_t>(items.size()); };
    detail::ByteWriter entry;
    entry.put(detail::FontRecord{static_cast<float>(font.base) / em, static_cast<float>(font.line_height) / em, em, 0,
                                 count(chars), count(kerns), std::max(count(packing.pages), 1U)});
    auto place = packing.places.begin();
    for (const Char& each : chars) {
        entry.put(detail::GlyphRecord{
            .code = static_cast<std::uint32_t>(each.code),
            .advance = each.advance / em,
            .place = pixels_in(each.size) > 0 ? record_of(*place++, each.size) : detail::SpriteRecord{},
            .pen_x = static_cast<std::int16_t>(-each.offset.x),
            .pen_y = static_cast<std::int16_t>(font.base - each.offset.y)});
    }
    entry.put_bytes(std::as_bytes(std::span(kerns)));
    return entry.take();
}

// The narrowest square that is likely to hold them all, so that the atlas is not given one long strip.
Packing pack_chars(std::span<const Char> inked) {
    std::vector<Vec2i> sizes;
    std::int64_t area = 0;
    int side = 1;
    for (const Char& each : inked) {
        area += pixels_in(sizes.emplace_back(each.size));
        side = std::max({side, each.size.x, each.size.y});
    }
    side = std::clamp(static_cast<int>(std::sqrt(static_cast<double>(area)) * 1.2), side, max_measure);
    return pack(sizes, {side, max_measure}, 0);
}

Expected<> import_bmfont(Import& import) {
    const Expected<ByteView> bytes = import.read(max_descriptor_size);
    if (!bytes) return fail(bytes.error());
    const Expected<BmFontSettings> settings = import.settings<BmFontSettings>();
    if (!settings) return fail(settings.error());
    Expected<BmFont> font = parse_bmfont(*bytes);
    const Expected<std::vector<Char>> chars = font.and_then([&](BmFont& parsed) {
        return decode_page_names(parsed, settings->encoding)
            .and_then([&] { return decode_codes(parsed, settings->encoding); })
            .and_then([&] { return checked_chars(parsed); });
    });
    if (!chars) return import.fail("{}", chars.error().message);

    std::vector<Char> inked = *chars;
    std::erase_if(inked, [](const Char& each) { return pixels_in(each.size) == 0; });
    const Packing packing = pack_chars(inked);
    Expected<std::vector<Bitmap>> pictures = copy_chars(import, *font, inked, packing);
    if (!pictures) return fail(pictures.error());
    const std::string& name = import.source().name;
    import.add(detail::font_kind, name, bitmap_font_entry(*font, *chars, packing));
    for (std::size_t i = 0; i < pictures->size(); ++i)
        import.add_picture(detail::part_name(name, i), std::move((*pictures)[i]));

    std::u32string codes;
    for (const Char& each : *chars) codes += static_cast<char32_t>(each.code);
    if (std::ranges::any_of(codes, [](char32_t code) {
            return (code >= 0x0620 && code <= 0x064A) || (code >= 0x0900 && code < 0x0E00);
        })) {
        import.note(format_text(
            "{}: has Arabic or Indic letters, which a bitmap font cannot join; use a TTF or OTF file for those",
            import.source().path));
    }
    import.add_characters(std::move(codes), false);

    import.fact("kind", "font");
    import.fact("face", font->face);
    import.fact("size", font->size);
    import.fact("line_height", font->line_height);
    import.fact("base", font->base);
    import.fact("pages", font->pages.size());
    import.fact("chars", font->chars.size());
    import.fact("kernings", font->kernings.size());
    return {};
}

}  // namespace

const Importer bitmap_fonts{
    .takes =
        [](std::string_view extension) {
            return std::ranges::contains(std::array{".fnt", ".xml", ".txt", ".bin"}, extension);
        },
    .run = import_bmfont,
    .claims = [](const Source& source, ByteView contents) { return source.extension == ".fnt" || is_bmfont(contents); },
};

}  // namespace rondo::cook
