#include <rondo/base/parse.hpp>
#include <rondo/text/numbers.hpp>
#include <rondo/text/string_tables.hpp>

namespace rondo::detail {
namespace {

// Each language is in a list only if it differs from English there. A region's is listed wherever it differs from
// English, and hides its language's.
constexpr std::string_view regions = " ar-EG ar-SA de-AT de-CH en-IN en-ZA es-419 es-MX es-US fr-CA it-CH pt-PT ";
constexpr std::string_view groups_by_point =
    " az bs ca da de el es eu fo fy gl hr id is it jv ku lb lo mk nl pt ro sl sr su tr vi ";
constexpr std::string_view groups_by_space =
    " af be bg cs de-AT en-ZA et fi fr-CA hu hy ka kk ky lt lv nb nn no pl pt-PT ru sk sq sv tk uk uz ";
constexpr std::string_view groups_from_five_digits = " be bg es et hu hy it it-CH ka lv pl pt-PT sl sq ";
constexpr std::string_view groups_in_lakhs = " as bn en-IN gu hi ml mr ne pa ta te ";
constexpr std::string_view has_true_minus = " et eu fa fi fo hr lt nb nn no sl sv ";
constexpr std::string_view spaces_percent =
    " be ca cs da de de-AT es eu fi fo fr fr-CA gl hr lb lt mk nb nn no ro ru sk sl sv tk ";

struct NumberSigns {
    char32_t zero = '0';
    std::string_view group = ",";
    std::string_view decimal = ".";
    std::string_view percent = "%";
};

NumberSigns number_signs(std::string_view tag) {
    const auto in = [tag](std::string_view list) { return lists_word(list, tag); };
    if (in(groups_by_point)) return {'0', ".", ","};
    if (in(groups_by_space)) return {'0', "\u00A0", ","};
    if (in(" eo fr ")) return {'0', "\u202F", ","};
    if (in(" xh ")) return {'0', "\u00A0"};
    if (in(" de-CH it-CH ")) return {'0', "'"};
    if (in(" ar-EG ar-SA fa ps ")) return {tag.contains('-') ? U'\u0660' : U'\u06F0', "\u066C", "\u066B", "\u066A"};
    return {in(" as bn ") ? U'\u09E6' : in(" mr ne ") ? U'\u0966' : in(" my ") ? U'\u1040' : U'0'};
}

}  // namespace

std::string number_in(std::string_view language, std::string_view number, NumberStyle style) {
    const std::optional<double> value = parse_real(number);
    if (!value) return std::string(number);
    const bool percent = style == NumberStyle::percent;
    const bool rounds = percent || (style == NumberStyle::integer && number.find_first_of(".e") != number.npos);
    const std::string plain = rounds ? format_text("{:.0f}", *value * (percent ? 100 : 1)) : std::string(number);
    if (plain.find_first_not_of("-0123456789.") != std::string::npos) return plain;

    const std::string_view tag = lists_word(regions, language) ? language : language.substr(0, language.find('-'));
    const NumberSigns signs = number_signs(tag);
    const std::string_view digits = std::string_view(plain).substr(plain.starts_with('-') ? 1 : 0);
    const std::size_t whole = std::min(digits.find('.'), digits.size());
    const bool grouped = whole > 4 || (style != NumberStyle::bare && !lists_word(groups_from_five_digits, tag));
    const std::size_t period = lists_word(groups_in_lakhs, tag) ? 2 : 3;

    std::string text;
    if (plain.starts_with('-')) {
        // Among right-to-left letters a mark keeps the sign at the left of its digits.
        if (lists_word(" ar fa he ps ur ", tag)) text = "\u200E";
        text += lists_word(has_true_minus, tag) ? "\u2212" : "-";
    }
    const std::string_view gap = lists_word(spaces_percent, tag) ? "\u00A0" : "";
    const bool sign_first = lists_word(" eu ku tr ", tag);
    if (percent && sign_first) text.append(signs.percent).append(gap);
    for (std::size_t i = 0; i < digits.size(); ++i) {
        if (grouped && i > 0 && i + 3 <= whole && (whole - i - 3) % period == 0) text += signs.group;
        if (i == whole) {
            text += signs.decimal;
        } else {
            append_utf8(text, signs.zero + static_cast<char32_t>(digits[i] - '0'));
        }
    }
    if (percent && !sign_first) text.append(gap).append(signs.percent);
    return text;
}

}  // namespace rondo::detail
