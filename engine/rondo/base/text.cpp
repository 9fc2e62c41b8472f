#include <cstdio>
#include <initializer_list>

#include <boost/nowide/utf/utf.hpp>
#include <fmt/format.h>

#include <rondo/base/failure.hpp>
#include <rondo/base/formatters.hpp>
#include <rondo/base/text.hpp>

namespace rondo {
namespace {

template <class Number>
fmt::appender write_tuple(const fmt::formatter<Number>& spec, std::initializer_list<Number> numbers,
                          fmt::format_context& out) {
    for (const Number& number : numbers) {
        fmt::format_to(out.out(), "{}", &number == numbers.begin() ? "(" : ", ");
        spec.format(number, out);
    }
    return fmt::format_to(out.out(), ")");
}

fmt::appender write_value(const fmt::formatter<float>& spec, Vec2 v, fmt::format_context& out) {
    return write_tuple(spec, {v.x, v.y}, out);
}

fmt::appender write_value(const fmt::formatter<int>& spec, Vec2i v, fmt::format_context& out) {
    return write_tuple(spec, {v.x, v.y}, out);
}

fmt::appender write_value(const fmt::formatter<float>& spec, Rect r, fmt::format_context& out) {
    return write_tuple(spec, {r.x, r.y, r.w, r.h}, out);
}

fmt::appender write_value(const fmt::formatter<double>& spec, Duration length, fmt::format_context& out) {
    return fmt::format_to(spec.format(static_cast<double>(length.flicks) / Duration::per_second, out), "s");
}

fmt::appender write_value(const fmt::formatter<fmt::string_view>& spec, Color c, fmt::format_context& out) {
    const std::string hex = format_text("#{:02x}{:02x}{:02x}{:02x}", c.r, c.g, c.b, c.a);
    return spec.format(fmt::string_view(hex.data(), c.a == 255 ? 7 : 9), out);
}

}  // namespace

template <class Value, class Part>
fmt::appender detail::PartsFormatter<Value, Part>::format(Value value, fmt::format_context& out) const {
    return write_value(*this, value, out);
}

template struct detail::PartsFormatter<Vec2, float>;
template struct detail::PartsFormatter<Vec2i, int>;
template struct detail::PartsFormatter<Rect, float>;
template struct detail::PartsFormatter<Duration, double>;
template struct detail::PartsFormatter<Color, fmt::string_view>;

std::string detail::vformat_text(fmt::string_view format, fmt::format_args args) { return fmt::vformat(format, args); }

void detail::write_log(std::string_view line) {
    std::string shown(line);
    for (char& c : shown) {
        if (static_cast<unsigned char>(c) < ' ' || c == '\x7f') c = '?';
    }
    shown += '\n';
    std::fwrite(shown.data(), 1, shown.size(), stderr);  // one call, so that threads' lines do not mix
    remember_log(shown);
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) {
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    }
    return lower;
}

char32_t take_code_point(std::string_view& text) {
    auto next = text.begin();
    const char32_t point = boost::nowide::utf::utf_traits<char>::decode(next, text.end());
    const bool valid = boost::nowide::utf::is_valid_codepoint(point);
    text.remove_prefix(valid ? next - text.begin() : 1);
    return valid ? point : 0xFFFD;
}

}  // namespace rondo
