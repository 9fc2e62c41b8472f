#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace rondo::detail {

/// Unicode CLDR's category for a whole number of things in a language: "zero", "one", "two", "few", "many" or "other".
/// Nothing if the language's rules are not known.
[[nodiscard]] std::optional<std::string_view> plural_category(std::string_view language, std::uint64_t count);

}  // namespace rondo::detail
