#pragma once

#include <rondo/state/document/document.hpp>

// A `std::string` may hold any bytes, as when a name is cut in the middle of a letter, and JSON may hold only UTF-8. So
// each byte that is not UTF-8 is stored as the noncharacter U+FDD0 and two hex digits.
namespace rondo::detail {

/// Makes each text and key in `document` UTF-8.
void escape_bytes(Document& document);
/// Undoes that.
void unescape_bytes(Document& document);

}  // namespace rondo::detail
