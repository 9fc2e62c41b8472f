#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace rondo::cook {

/// Which form gettext takes for a count, by a header such as "nplurals=2; plural=(n != 1);". Nothing if the header has
/// no such expression, or that divides by 0.
[[nodiscard]] std::optional<std::uint64_t> gettext_plural(std::string_view plural_forms, std::uint64_t count);

}  // namespace rondo::cook
