#pragma once

#include <cstdint>
#include <string_view>

namespace rondo::detail {

/// Unicode CLDR's category for a place in an order: in English "one" for 21st, "two" for 2nd and "few" for 3rd. Most
/// languages have only "other".
[[nodiscard]] std::string_view ordinal_category(std::string_view language, std::uint64_t place);

}  // namespace rondo::detail
