#include "cook/missing_characters.hpp"

#include <algorithm>

#include <rondo/base/parse.hpp>
#include <rondo/text/layout/font_choice.hpp>
#include <rondo/text/message.hpp>
#include <rondo/text/numbers.hpp>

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

// What a number could come to in a message, or nothing if it shows no argument.
std::string number_characters(const detail::Message& message) {
    if (!message.text.contains('{')) return {};
    if (std::ranges::none_of(detail::arguments_of(message), &detail::ArgumentUse::shown)) return {};
    return detail::number_in(message.language, "-1234567890.5", detail::NumberStyle::usual) +
           (message.text.contains("percent") ? detail::number_in(message.language, "1", detail::NumberStyle::percent)
                                             : "");
}

}  // namespace

void note_missing_characters(std::span<const Products* const> imports, std::string_view stand_in,
                             std::vector<std::string>& notes) {
    std::vector<bool> drawable = drawable_characters(imports);
    for (const Products* products : imports) {
        int rows = 0;
        std::string rest;
        for (const Products::Translation& string : products->translations) {
            const std::string_view language = string.language.empty() ? stand_in : std::string_view(string.language);
            if (const std::string digits = take_missing(number_characters({string.text, language}), drawable);
                !digits.empty()) {
                notes.push_back(
                    format_text("{}: {}\"{}\" in '{}' writes a number with {}, which no font has; add a font that does "
                                "to the assets",
                                products->source.path, string.place, string.key, language, digits));
            }
            // A msgid is shown where there is no other text.
            const std::string names = take_missing(string.text + ' ' + string.original, drawable);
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
