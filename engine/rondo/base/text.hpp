#pragma once

#include <string>
#include <string_view>

#include <fmt/base.h>

namespace rondo {

namespace detail {
std::string vformat_text(fmt::string_view format, fmt::format_args args);
void write_log(std::string_view line);
}  // namespace detail

/// Formats as {fmt} does, and costs no more to compile than `fmt/base.h`.
template <class... Args>
[[nodiscard]] std::string format_text(fmt::format_string<Args...> format, Args&&... args) {
    return detail::vformat_text(format.get(), fmt::make_format_args(args...));
}

/// Writes one line to standard error. Control characters in it are shown as `?`, so it stays one line.
template <class... Args>
void log_line(fmt::format_string<Args...> format, Args&&... args) {
    detail::write_log(detail::vformat_text(format.get(), fmt::make_format_args(args...)));
}

/// A copy with A to Z made lower-case, whatever the locale.
[[nodiscard]] std::string lower_case(std::string_view text);

/// Removes the first code point from UTF-8 `text`, which is not empty. A malformed byte gives U+FFFD.
char32_t take_code_point(std::string_view& text);

}  // namespace rondo
