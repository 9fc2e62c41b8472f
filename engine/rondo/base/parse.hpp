#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <rondo/base/bytes.hpp>
#include <rondo/base/error.hpp>

namespace rondo::detail {

/// A text file as UTF-8 with `\n` line ends, whether it was saved as UTF-8 or UTF-16, with a BOM, CRLF or CR.
[[nodiscard]] Expected<std::string> decode_text(ByteView file);

/// Adds a code point to a text.
void append_utf8(std::string& text, char32_t point);

/// The number, if the whole text is decimal digits that fit.
[[nodiscard]] std::optional<std::uint64_t> parse_unsigned(std::string_view text);

/// Likewise, with a minus sign or none.
[[nodiscard]] std::optional<int> parse_int(std::string_view text);

/// Likewise, of hexadecimal digits with no sign or prefix.
[[nodiscard]] std::optional<std::uint32_t> parse_hex(std::string_view text);

/// The number, if the whole text is a finite one, whatever the locale.
[[nodiscard]] std::optional<double> parse_real(std::string_view text);

}  // namespace rondo::detail
