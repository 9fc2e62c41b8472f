#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <rondo/base/bytes.hpp>
#include <rondo/base/error.hpp>

// These errors leave the file's name to the caller.
namespace rondo::cook {

/// The line, from 1, of the first byte that is not UTF-8; nothing if the text is well formed.
[[nodiscard]] std::optional<std::size_t> first_line_not_utf8(std::string_view text);

/// As UTF-8, a text in an encoding that iconv has a name for.
[[nodiscard]] Expected<std::string> from_encoding(std::string_view text, const std::string& encoding);

/// A text file as UTF-8 with `\n` line ends. With no `encoding` it must be UTF-8, or UTF-16 with a BOM.
[[nodiscard]] Expected<std::string> text_file(ByteView file, const std::string& encoding = {});

}  // namespace rondo::cook
