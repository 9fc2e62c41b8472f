#pragma once

#include <string>
#include <string_view>

namespace rondo::cook {

/// Whether a text is well-formed UTF-8.
[[nodiscard]] bool is_utf8(std::string_view text);

/// As UTF-8, what Excel and other Windows programs write in Western Europe and the Americas.
[[nodiscard]] std::string from_windows_1252(std::string_view text);

}  // namespace rondo::cook
