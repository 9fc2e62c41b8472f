#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace rondo::detail {

enum class NumberStyle : std::uint8_t {
    bare,  ///< As `usual`, but four digits are not grouped, since they may be a year.
    usual,
    integer,
    percent,
};

/// A number such as "-1234.5" with a language's own signs and digits, as Unicode CLDR has them. Any other text comes
/// back as it is. A language that is not known writes numbers as English does.
[[nodiscard]] std::string number_in(std::string_view language, std::string_view number, NumberStyle style);

}  // namespace rondo::detail
