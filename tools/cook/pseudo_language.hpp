#pragma once

#include <string>
#include <string_view>

namespace rondo::cook {

/// A message with accents on its letters, two fifths longer, and between « and ». So text that is in no table stands
/// out, as does text that is cut off. Its arguments, choices and marks are as they were.
[[nodiscard]] std::string pseudo_message(std::string_view message);

}  // namespace rondo::cook
