#pragma once

#include <cstdint>
#include <string>

#include <rondo/state/document/document.hpp>

namespace rondo::detail {

/// The largest JSON file that is read.
inline constexpr std::uint64_t max_json_size = std::uint64_t{16} << 20;

/// Reads JSON as editors save it (see `decode_text`), with comments. The error gives the place and the cause.
[[nodiscard]] Expected<Document> parse_json(ByteView file);

/// Indented JSON that reads back to the same bits. NaN and the infinities become "nan", "inf" and "-inf".
[[nodiscard]] std::string print_json(const Document& document);

}  // namespace rondo::detail
