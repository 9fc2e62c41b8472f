#pragma once

#include <string_view>

namespace rondo {

/// Whether a language is written from right to left: "ar", "he" or "pa-Arab", but not "az" or "ku-Latn".
[[nodiscard]] bool is_right_to_left(std::string_view language_tag);

}  // namespace rondo
