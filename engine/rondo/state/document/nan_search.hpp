#pragma once

#include <optional>
#include <string>

#include <rondo/state/reflect/type.hpp>

namespace rondo::detail {

/// The path of the first NaN in a value, which starts with `name`. What can hold no real is not read.
[[nodiscard]] std::optional<std::string> find_nan(const Type& type, const void* value, std::string_view name);

/// How many there are in `count` values of a type that has a `fixed_size`.
[[nodiscard]] std::size_t count_nans(const Type& type, const void* first, std::size_t count);

}  // namespace rondo::detail
