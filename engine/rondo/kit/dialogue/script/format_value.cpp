#include <algorithm>
#include <cmath>

#include <rondo/base/parse.hpp>
#include <rondo/kit/dialogue/script/built_ins.hpp>

namespace rondo::detail {
namespace {

struct NumberPicture {
    std::size_t least_digits = 1;
    std::size_t least_decimals = 0;
    std::size_t most_decimals = 0;
    bool grouped = false;
    bool percent = false;
};

std::optional<NumberPicture> read_number_picture(std::string_view form) {
    if (form.size() > 20) return {};
    if (form.find_first_not_of("0#,.") == std::string_view::npos) {
        const std::string_view whole = form.substr(0, form.find('.'));
        const std::string_view fraction = form.substr(std::min(whole.size() + 1, form.size()));
        const auto zeros = [](std::string_view part) {
            return static_cast<std::size_t>(std::ranges::count(part, '0'));
        };
        return NumberPicture{zeros(whole), zeros(fraction), fraction.size(), whole.contains(',')};
    }
    const char letter = lower_case(form)[0];
    const std::optional<std::uint64_t> written = form.size() > 1 ? parse_unsigned(form.substr(1))
                                                 : letter == 'd' ? 1
                                                                 : 2;
    if (!written || *written > 20 || !std::string_view("dfnp").contains(letter)) return {};
    const auto digits = static_cast<std::size_t>(*written);
    if (letter == 'd') return NumberPicture{std::max<std::size_t>(digits, 1)};
    return NumberPicture{1, digits, digits, letter != 'f', letter == 'p'};
}

std::string pictured_number(double number, const NumberPicture& picture) {
    double scale = picture.percent ? 100 : 1;
    for (std::size_t i = 0; i < picture.most_decimals; ++i) scale *= 10;
    const double units = std::round(std::abs(number) * scale);
    std::string text = units > 0 ? format_text("{:.0f}", units) : "";
    text.insert(0, std::max(picture.least_digits + picture.most_decimals, text.size()) - text.size(), '0');

    std::string fraction = text.substr(text.size() - picture.most_decimals);
    text.resize(text.size() - fraction.size());
    while (fraction.size() > picture.least_decimals && fraction.ends_with('0')) fraction.pop_back();
    for (std::size_t end = text.size(); picture.grouped && end > 3; end -= 3) text.insert(end - 3, 1, ',');
    return format_text("{}{}{}{}{}", number < 0 && units > 0 ? "-" : "", text, fraction.empty() ? "" : ".", fraction,
                       picture.percent ? "%" : "");
}

// What stands between the braces.
std::optional<std::string> format_field(std::string_view field, const DialogueValue& value) {
    const std::string_view head = field.substr(0, field.find(':'));
    const std::string_view form = field.substr(std::min(head.size() + 1, field.size()));
    const std::optional<int> width = head == "0"              ? 0
                                     : head.starts_with("0,") ? parse_int(head.substr(2))
                                                              : std::nullopt;
    const std::optional<NumberPicture> picture = read_number_picture(form);
    if (!width || *width < -100 || *width > 100 || !picture) return {};
    const bool pictured = !form.empty() && value.kind() == DialogueValue::Kind::number;
    const std::string text = pictured ? pictured_number(value.number(), *picture) : value.text();
    return *width < 0 ? format_text("{:<{}}", text, -*width) : format_text("{:>{}}", text, *width);
}

}  // namespace

Expected<std::string> format_value(std::string_view pattern, const DialogueValue& value) {
    constexpr int most_fields = 16;
    std::string text;
    for (int fields = 0; !pattern.empty();) {
        const bool doubled = pattern.starts_with("{{") || pattern.starts_with("}}");
        if (doubled || pattern[0] != '{') {
            text += pattern[0];
            pattern.remove_prefix(doubled ? 2 : 1);
            continue;
        }
        const std::size_t end = pattern.find('}');
        const auto field =
            end != std::string_view::npos ? format_field(pattern.substr(1, end - 1), value) : std::nullopt;
        if (!field || ++fields > most_fields) {
            return fail(
                "has a pattern that format() cannot read; write one such as {{0}}, {{0:F2}}, {{0:N0}} or {{0:000}}");
        }
        text += *field;
        pattern.remove_prefix(end + 1);
    }
    return text;
}

}  // namespace rondo::detail
