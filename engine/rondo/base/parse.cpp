#include <algorithm>
#include <charconv>
#include <cstdlib>

#include <rondo/base/math/color.hpp>
#include <rondo/base/parse.hpp>
#include <rondo/base/time/duration.hpp>

namespace rondo {
namespace {

template <class T, class... Base>
std::optional<T> parse_whole(std::string_view text, Base... base) {
    T value{};
    const char* end = std::to_address(text.end());
    const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, value, base...);
    return error == std::errc() && stop == end ? std::optional(value) : std::nullopt;
}

std::string_view take_digits(std::string_view& text) {
    const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
    text.remove_prefix(digits.size());
    return digits;
}

bool take_one_of(std::string_view characters, std::string_view& text) {
    const bool there = !text.empty() && characters.contains(text.front());
    if (there) text.remove_prefix(1);
    return there;
}

Expected<std::string> from_utf16(std::string_view units, bool big_endian) {
    if (units.size() % 2 != 0) return fail("is UTF-16 that is cut short; save it again as UTF-8");
    const auto unit = [&](std::size_t at) -> char32_t {
        const auto first = static_cast<unsigned char>(units[at]);
        const auto second = static_cast<unsigned char>(units[at + 1]);
        return big_endian ? (first << 8) | second : (second << 8) | first;
    };
    std::string text;
    for (std::size_t at = 0; at < units.size(); at += 2) {
        char32_t point = unit(at);
        if ((point & 0xFC00) == 0xD800 && at + 2 < units.size() && (unit(at + 2) & 0xFC00) == 0xDC00) {
            at += 2;
            point = 0x10000 + ((point & 0x3FF) << 10) + (unit(at) & 0x3FF);
        }
        detail::append_utf8(text, point);
    }
    return text;
}

}  // namespace

void detail::append_utf8(std::string& text, char32_t point) {
    const int more = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
    const char32_t lead = more == 0 ? 0 : 0xFF80U >> more;
    text += static_cast<char>(lead | (point >> (6 * more)));
    for (int i = more - 1; i >= 0; --i) text += static_cast<char>(0x80 | ((point >> (6 * i)) & 0x3F));
}

Expected<std::string> detail::decode_text(ByteView file) {
    std::string_view raw = text_of(file);
    Expected<std::string> converted;
    if (raw.starts_with("\xFF\xFE") || raw.starts_with("\xFE\xFF")) {
        converted = from_utf16(raw.substr(2), raw.starts_with('\xFE'));
        if (!converted) return converted;
        raw = *converted;
    }
    if (raw.starts_with("\xEF\xBB\xBF")) raw.remove_prefix(3);
    if (raw.contains('\0')) return fail("is not text; save it as UTF-8");

    std::string text;
    text.reserve(raw.size());
    for (std::size_t at = 0; at < raw.size(); ++at) {
        if (raw[at] != '\r') {
            text += raw[at];
        } else if (!raw.substr(at + 1).starts_with('\n')) {
            text += '\n';
        }
    }
    return text;
}

std::optional<std::uint64_t> detail::parse_unsigned(std::string_view text) { return parse_whole<std::uint64_t>(text); }

// Emscripten's `from_chars` has no reals, and `strtod` takes its decimal point from the locale. So that is given the
// number without one: 1.25 as 125e-2.
std::optional<double> detail::parse_real(std::string_view text) {
    const bool negative = text.starts_with('-');
    take_one_of("+-", text);
    const std::string_view whole = take_digits(text);
    const std::string_view fraction = take_one_of(".", text) ? take_digits(text) : "";
    const std::string digits = std::string(whole).append(fraction);

    std::int64_t exponent = 0;
    if (take_one_of("eE", text)) {
        const int sign = text.starts_with('-') ? -1 : 1;
        take_one_of("+-", text);
        const std::string_view power = take_digits(text);
        if (power.empty()) return std::nullopt;
        constexpr std::int64_t beyond_any_double = 2'000'000'000;
        exponent = sign * std::min(parse_whole<std::int64_t>(power).value_or(beyond_any_double), beyond_any_double);
    }
    if (digits.empty() || !text.empty()) return std::nullopt;

    const double size = std::strtod(format_text("{}e{}", digits, exponent - std::ssize(fraction)).c_str(), nullptr);
    const bool vanished = size == 0 && digits.find_first_not_of('0') != std::string::npos;
    if (vanished || !std::isfinite(size)) return std::nullopt;
    return negative ? -size : size;
}

Expected<Color> Color::from_text(std::string_view text) {
    const bool shaped = text.starts_with('#') && (text.size() == 7 || text.size() == 9);
    const auto hex = shaped ? parse_whole<std::uint32_t>(text.substr(1), 16) : std::nullopt;
    if (!hex) return fail("is not a colour; write it as #rrggbb or #rrggbbaa");
    if (text.size() == 7) return rgb(*hex);
    Color color = rgb(*hex >> 8);
    color.a = static_cast<std::uint8_t>(*hex);
    return color;
}

Expected<Duration> Duration::from_text(std::string_view text) {
    const bool milliseconds = text.ends_with("ms");
    std::optional<double> count;
    if (text.ends_with('s')) {
        text.remove_suffix(milliseconds ? 2 : 1);
        if (text.ends_with(' ')) text.remove_suffix(1);
        count = detail::parse_real(text);
    }
    if (!count) return fail("is not a duration; write it as 1.5s or 300ms");
    return rondo::seconds(milliseconds ? *count / 1000 : *count);
}

}  // namespace rondo
