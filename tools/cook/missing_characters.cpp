#include "cook/missing_characters.hpp"

#include <rondo/base/parse.hpp>
#include <rondo/text/layout/font_choice.hpp>

namespace rondo::cook {
namespace {

constexpr int most_rows_noted = 10;  // of one file; the characters of the rest share a line

// For each code point, whether it can be drawn.
std::vector<bool> drawable_characters(std::span<const Products* const> imports) {
    std::vector<bool> drawable(0x110000);
    std::vector<detail::Cut> unused;
    for (const detail::Glyph& glyph : detail::built_in_font(unused).glyphs) drawable[glyph.code] = true;
    for (const Products* products : imports) {
        for (const char32_t code : products->characters) {
            if (code < drawable.size()) drawable[code] = true;
        }
    }
    return drawable;
}

// They then count as drawable, so that each is named once.
std::string take_missing(std::string_view text, std::vector<bool>& drawable) {
    std::string names;
    for (char32_t last = 0; !text.empty();) {
        const char32_t code = take_code_point(text);
        const char32_t both = drawable[code] ? 0 : detail::full_shaper()->composed(last, code);
        last = both != 0 && drawable[both] ? both : code;
        if (drawable[last] || detail::is_invisible(code) || detail::plainer_character(code) != 0) continue;
        drawable[code] = true;
        names += names.empty() ? "" : ", ";
        detail::append_utf8(names, code);
        names += format_text(" (U+{:04X})", static_cast<std::uint32_t>(code));
    }
    return names;
}

}  // namespace

void note_missing_characters(std::span<const Products* const> imports, std::vector<std::string>& notes) {
    std::vector<bool> drawable = drawable_characters(imports);
    for (const Products* products : imports) {
        int rows = 0;
        std::string rest;
        for (const Products::Translation& string : products->translations) {
            const std::string names = take_missing(string.text, drawable);
            if (names.empty()) continue;
            if (++rows > most_rows_noted) {
                rest += (rest.empty() ? "" : ", ") + names;
                continue;
            }
            notes.push_back(format_text("{}: {}\"{}\" has {}, which no font has; add a font that does to the assets",
                                        products->source.path, string.place, string.key, names));
        }
        if (!rest.empty())
            notes.push_back(
                format_text("{}: no font has these of its later rows either: {}", products->source.path, rest));
    }
}

}  // namespace rondo::cook
