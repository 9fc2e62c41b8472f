#include <initializer_list>

#include <rondo/base/text.hpp>
#include <rondo/text/ordinals.hpp>

namespace rondo::detail {
namespace {

using Rank = std::uint64_t;

constexpr bool is_any(Rank n, std::initializer_list<Rank> listed) {
    for (const Rank each : listed) {
        if (n == each) return true;
    }
    return false;
}
// The last digit, or 0 from 10 to 19 of each hundred.
constexpr Rank spoken_digit(Rank n) { return n % 100 / 10 == 1 ? 0 : n % 10; }
constexpr const char* indic_rank(Rank n) {
    return n == 1 ? "one" : n == 2 || n == 3 ? "two" : n == 4 ? "few" : "other";
}

struct OrdinalRule {
    std::string_view languages;  // each with a space on both sides
    const char* (*category)(Rank n);
};

// clang-format off
constexpr OrdinalRule ordinal_rules[] = {
    {" en ", [](Rank n) {
        return spoken_digit(n) == 1 ? "one" : spoken_digit(n) == 2 ? "two" : spoken_digit(n) == 3 ? "few" : "other"; }},
    {" fil fr ga hy lo ms ro tl vi ", [](Rank n) { return n == 1 ? "one" : "other"; }},
    {" sv ", [](Rank n) { return is_any(spoken_digit(n), {1, 2}) ? "one" : "other"; }},
    {" hu ", [](Rank n) { return n == 1 || n == 5 ? "one" : "other"; }},
    {" ne ", [](Rank n) { return n >= 1 && n <= 4 ? "one" : "other"; }},
    {" be ", [](Rank n) { return is_any(spoken_digit(n), {2, 3}) ? "few" : "other"; }},
    {" uk ", [](Rank n) { return spoken_digit(n) == 3 ? "few" : "other"; }},
    {" tk ", [](Rank n) { return is_any(n % 10, {6, 9}) || n == 10 ? "few" : "other"; }},
    {" kk ", [](Rank n) { return is_any(n % 10, {0, 6, 9}) && n != 0 ? "many" : "other"; }},
    {" it ", [](Rank n) { return is_any(n, {8, 11, 80, 800}) ? "many" : "other"; }},
    {" sq ", [](Rank n) { return n == 1 ? "one" : spoken_digit(n) == 4 ? "many" : "other"; }},
    {" ka ", [](Rank n) {
        return n == 1 ? "one"
             : n == 0 || (n % 100 >= 2 && n % 100 <= 20) || is_any(n % 100, {40, 60, 80}) ? "many" : "other"; }},
    {" ca ", [](Rank n) { return n == 1 || n == 3 ? "one" : n == 2 ? "two" : n == 4 ? "few" : "other"; }},
    {" mk ", [](Rank n) {
        return spoken_digit(n) == 1 ? "one" : spoken_digit(n) == 2 ? "two"
             : is_any(spoken_digit(n), {7, 8}) ? "many" : "other"; }},
    {" az ", [](Rank n) {
        return is_any(n % 10, {1, 2, 5, 7, 8}) || is_any(n % 100, {20, 50, 70, 80}) ? "one"
             : is_any(n % 10, {3, 4}) || (n % 100 == 0 && n % 1000 != 0) ? "few"
             : n == 0 || n % 10 == 6 || is_any(n % 100, {40, 60, 90}) ? "many" : "other"; }},
    {" mr ", indic_rank},
    {" gu hi ", [](Rank n) { return n == 6 ? "many" : indic_rank(n); }},
    {" as bn ", [](Rank n) { return n == 6 ? "many" : n >= 5 && n <= 10 ? "one" : indic_rank(n); }},
    {" cy ", [](Rank n) {
        return is_any(n, {0, 7, 8, 9}) ? "zero" : n == 1 ? "one" : n == 2 ? "two"
             : n <= 4 ? "few" : n <= 6 ? "many" : "other"; }},
};
// clang-format on

}  // namespace

std::string_view ordinal_category(std::string_view language, std::uint64_t place) {
    const std::string spaced = format_text(" {} ", language.substr(0, language.find('-')));
    for (const auto& [languages, category] : ordinal_rules) {
        if (languages.contains(spaced)) return category(place);
    }
    return "other";
}

}  // namespace rondo::detail
