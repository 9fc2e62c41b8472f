#include "fonts/glyph_set.hpp"

#include <algorithm>

#include <rondo/base/parse.hpp>
#include <rondo/state/reflect/reflect.hpp>

namespace rondo::cook {
namespace {

// Written as in CSS: "U+0400-04FF", or "U+20AC". The "U+" may be left out.
struct CodeRange {
    std::uint32_t first = 0;
    std::uint32_t last = 0;

    static Expected<CodeRange> from_text(std::string_view text) {
        const auto read = [](std::string_view code) {
            return detail::parse_hex(code.substr(code.starts_with("U+") || code.starts_with("u+") ? 2 : 0));
        };
        const std::size_t dash = text.find('-');
        const auto from = read(text.substr(0, dash));
        const auto to = read(text.substr(dash + 1));
        if (from && to && *from <= *to) return CodeRange{*from, *to};
        return fail("is not a range such as \"U+0400-04FF\"");
    }
};

struct GlyphSettings {
    std::vector<CodeRange> ranges;
    std::string characters;
};

}  // namespace

Expected<> keep_wanted_characters(Import& import, std::vector<char32_t>& codes) {
    Expected<GlyphSettings> settings = import.settings<GlyphSettings>();
    if (!settings) return fail(settings.error());
    std::u32string wanted(import.options().characters);
    std::vector<CodeRange>& ranges = settings->ranges;
    if (wanted.empty() && ranges.empty() && settings->characters.empty()) return {};

    ranges.push_back({' ', wanted.empty() ? 0x7EU : 0xFFU});
    for (std::string_view rest = settings->characters; !rest.empty();) wanted += take_code_point(rest);
    std::ranges::sort(wanted);
    std::erase_if(codes, [&](char32_t code) {
        return !std::ranges::binary_search(wanted, code) &&
               std::ranges::none_of(ranges, [&](CodeRange range) { return code >= range.first && code <= range.last; });
    });
    return {};
}

}  // namespace rondo::cook
