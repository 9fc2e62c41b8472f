#include "fonts/importer.hpp"

#include <rondo/base/parse.hpp>
#include <rondo/state/reflect/reflect.hpp>
#include <rondo/text/string_tables.hpp>

#include "fonts/font_file.hpp"

namespace rondo::cook {
namespace {

constexpr std::uint64_t max_font_size = std::uint64_t{1} << 28;

// Written as in CSS: "U+0400-04FF", or "U+20AC". The "U+" may be left out.
struct WrittenRange {
    std::uint32_t first = 0;
    std::uint32_t last = 0;

    static Expected<WrittenRange> from_text(std::string_view text) {
        const auto read = [](std::string_view code) {
            return detail::parse_hex(code.substr(code.starts_with("U+") || code.starts_with("u+") ? 2 : 0));
        };
        const std::size_t dash = text.find('-');
        const auto from = read(text.substr(0, dash));
        const auto to = read(text.substr(dash + 1));
        if (from && to && *from <= *to) return WrittenRange{*from, *to};
        return fail("is not a range such as \"U+0400-04FF\"");
    }
};

// What the manifest may say of a font. The first three are what it stands in for before other fonts do.
struct FontSettings {
    std::vector<std::string> languages;
    std::vector<WrittenRange> ranges;
    std::string characters;
    int face = 0;
    float weight = 0;
};

Expected<> import_font(Import& import) {
    Expected<FontSettings> settings = import.settings<FontSettings>();
    if (!settings) return fail(settings.error());
    std::string languages = " ";
    for (const std::string& written : settings->languages) {
        const std::string tag = detail::language_tag(written);
        if (tag.empty()) return import.fail(R"(has the language "{}" in rondo.json; give a tag such as "ja")", written);
        languages += tag + ' ';
    }
    for (std::string_view rest = settings->characters; !rest.empty();) {
        const char32_t code = take_code_point(rest);
        settings->ranges.push_back({code, code});
    }

    const Expected<ByteView> file = import.read(max_font_size);
    if (!file) return fail(file.error());
    Expected<FontFile> font = FontFile::open(*file, {settings->face, settings->weight});
    Bytes data;
    const auto pictures = font.and_then([&](const FontFile& opened) { return opened.pictures(data); });
    if (!pictures) return import.fail("{}", pictures.error().message);
    for (const std::string& doubt : font->doubts) import.note(format_text("{}: {}", import.source().path, doubt));

    const Bytes tables = font->needed_tables();
    const auto count = [](const auto& items) { return static_cast<std::uint32_t>(items.size()); };
    detail::ByteWriter entry;
    entry.put(detail::FontRecord{font->ascent, font->line_height});
    entry.put(detail::OutlineRecord{count(settings->ranges), count(*pictures), count(tables), count(languages),
                                    settings->weight});
    for (const auto [first, last] : settings->ranges) entry.put(detail::CodeRange{first, last});
    for (const ByteView part :
         {std::as_bytes(std::span(*pictures)), ByteView(tables), bytes_of(languages), ByteView(data)})
        entry.put_bytes(part);
    import.add(detail::font_kind, import.source().name, entry.take());
    import.add_characters(std::move(font->codes), true);

    import.fact("kind", "font");
    import.fact("units_per_em", font->stated.units_per_em);
    import.fact("ascent", font->stated.ascent);
    import.fact("descent", font->stated.descent);
    import.fact("line_gap", font->stated.line_gap);
    import.fact("glyphs", font->stated.glyphs);
    import.fact("codepoints", font->stated.codepoints);
    return {};
}

}  // namespace

const Importer fonts{
    .takes =
        [](std::string_view extension) {
            return extension == ".ttf" || extension == ".otf" || extension == ".ttc" || extension == ".otc";
        },
    .run = import_font,
};

}  // namespace rondo::cook
