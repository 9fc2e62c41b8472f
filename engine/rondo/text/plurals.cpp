#include <rondo/text/plurals.hpp>
#include <rondo/text/string_tables.hpp>

namespace rondo::detail {
namespace {

using Count = std::uint64_t;

constexpr bool among(Count n, Count first, Count last) { return n >= first && n <= last; }
constexpr bool ends_in_one(Count n) { return n % 10 == 1 && n % 100 != 11; }
constexpr bool ends_in_few(Count n) { return among(n % 10, 2, 4) && !among(n % 100, 12, 14); }
constexpr bool is_millions(Count n) { return n != 0 && n % 1'000'000 == 0; }

struct PluralRule {
    std::string_view languages;  // each with a space on both sides
    const char* (*category)(Count n);
};

// clang-format off
constexpr PluralRule plural_rules[] = {
    {" bo id ig ja jv km ko lo ms my su th vi yo yue zh ", [](Count) { return "other"; }},
    {" af az bg da de el en eo et eu fi fo fy gl ha hu ka kk ku ky lb ml mn mr nb ne nl nn no ps so sq sv sw ta te tk tr"
     " ug ur uz xh yi ", [](Count n) { return n == 1 ? "one" : "other"; }},
    {" am as bn fa gu hi hy kn pa si zu ", [](Count n) { return n <= 1 ? "one" : "other"; }},
    {" ca es it pt-PT ", [](Count n) { return n == 1 ? "one" : is_millions(n) ? "many" : "other"; }},
    {" fr pt ", [](Count n) { return n <= 1 ? "one" : is_millions(n) ? "many" : "other"; }},
    {" is mk ", [](Count n) { return ends_in_one(n) ? "one" : "other"; }},
    {" fil tl ", [](Count n) { return n % 10 == 4 || n % 10 == 6 || n % 10 == 9 ? "other" : "one"; }},
    {" be ru uk ", [](Count n) { return ends_in_one(n) ? "one" : ends_in_few(n) ? "few" : "many"; }},
    {" bs hr sr ", [](Count n) { return ends_in_one(n) ? "one" : ends_in_few(n) ? "few" : "other"; }},
    {" pl ", [](Count n) { return n == 1 ? "one" : ends_in_few(n) ? "few" : "many"; }},
    {" cs sk ", [](Count n) { return n == 1 ? "one" : among(n, 2, 4) ? "few" : "other"; }},
    {" sl ", [](Count n) { return n % 100 == 1 ? "one" : n % 100 == 2 ? "two" : among(n % 100, 3, 4) ? "few" : "other"; }},
    {" lt ", [](Count n) { return n % 10 == 0 || among(n % 100, 11, 19) ? "other" : n % 10 == 1 ? "one" : "few"; }},
    {" lv ", [](Count n) { return n % 10 == 0 || among(n % 100, 11, 19) ? "zero" : n % 10 == 1 ? "one" : "other"; }},
    {" ro ", [](Count n) { return n == 1 ? "one" : n == 0 || among(n % 100, 1, 19) ? "few" : "other"; }},
    {" he ", [](Count n) { return n == 1 ? "one" : n == 2 ? "two" : "other"; }},
    {" ga ", [](Count n) {
        return n == 1 ? "one" : n == 2 ? "two" : among(n, 3, 6) ? "few" : among(n, 7, 10) ? "many" : "other"; }},
    {" cy ", [](Count n) {
        return n == 0 ? "zero" : n == 1 ? "one" : n == 2 ? "two" : n == 3 ? "few" : n == 6 ? "many" : "other"; }},
    {" ar ", [](Count n) {
        return n == 0 ? "zero" : n == 1 ? "one" : n == 2 ? "two"
             : among(n % 100, 3, 10) ? "few" : n % 100 > 10 ? "many" : "other"; }},
};
// clang-format on

}  // namespace

std::optional<std::string_view> plural_category(std::string_view language, std::uint64_t count) {
    for (const std::string_view tag : {language, language.substr(0, language.find('-'))}) {
        for (const auto& [languages, category] : plural_rules) {
            if (lists_word(languages, tag)) return category(count);
        }
    }
    return {};
}

}  // namespace rondo::detail
