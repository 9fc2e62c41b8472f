#include "cook/pseudo_language.hpp"

#include <rondo/base/parse.hpp>
#include <rondo/text/message.hpp>

namespace rondo::cook {
namespace {

// The built-in font has them all.
constexpr std::u32string_view unaccented = U"ACDEGHIJKLNORSTUWYZacdeghijklnorstuwyz";
constexpr std::u32string_view accented = U"ÅÇĐÉĞĤÎĴĶŁÑÖŘŠŤÜŴÝŽåçđéğĥîĵķłñöřšŧüŵýž";

// How much at the start of the words of a message is not words: a mark, an escape or a quotation.
std::size_t length_to_keep(std::string_view rest) {
    if (rest.starts_with("''")) return 2;
    if (rest.starts_with('\\'))
        return rest.size() > 1 && rest[1] > 0 && !std::string_view("{}'").contains(rest[1]) ? 2 : 1;
    if (rest.starts_with('[')) return rest.find(']') + 1;
    if (rest.size() > 1 && rest[0] == '\'' && std::string_view("{}#").contains(rest[1])) return rest.find('\'', 1) + 1;
    return 0;
}

}  // namespace

std::string pseudo_message(std::string_view message) {
    std::string out = "«";
    int depth = 0;  // of braces: words are at the even ones
    int owed = 0;   // fifths of a letter
    const auto pay = [&] {
        for (; owed > 0; owed -= 5) out += "·";
    };
    for (std::string_view rest = message; !rest.empty();) {
        if (const std::size_t kept = depth % 2 == 0 ? length_to_keep(rest) : 0; kept > 0) {
            out += rest.substr(0, kept);
            rest.remove_prefix(kept);
            continue;
        }
        const char32_t code = take_code_point(rest);
        const bool in_words = depth % 2 == 0 && code != '{' && code != '}';
        if (code == '}' && depth % 2 == 0) pay();
        depth += code == '{' ? 1 : code == '}' ? -1 : 0;
        const std::size_t place = in_words ? unaccented.find(code) : std::u32string_view::npos;
        const char32_t shown = place < accented.size() ? accented[place] : code;
        detail::append_utf8(out, shown);
        owed += in_words ? 2 : 0;
        // Longer words wrap as a real translation's do.
        for (; in_words && owed > 0 && std::u32string_view(U"aeiouAEIOU").contains(code); owed -= 5)
            detail::append_utf8(out, shown);
    }
    pay();
    out += "»";
    return detail::fill_message({out, "en"}, {}) ? out : "«" + std::string(message) + "»";
}

}  // namespace rondo::cook
