#pragma once

#include <cstdint>

#include <rondo/state/reflect/reflect.hpp>

namespace rondo {

namespace detail {
/// XXH3 of a value's numbers, lengths and choices, in the order of its fields. Chain values through `seed`.
[[nodiscard]] std::uint64_t hash_value(const Type& type, const void* value, std::uint64_t seed = 0);
}  // namespace detail

/// A hash of any state value that is the same on every machine: padding, capacities and addresses play no part.
template <class T>
[[nodiscard]] std::uint64_t hash_of(const T& value) {
    return detail::hash_value(detail::type_of<T>(), &value);
}

}  // namespace rondo
