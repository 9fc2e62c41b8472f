#pragma once

#include <cstdint>

#include <rondo/state/document/document.hpp>
#include <rondo/state/reflect/type.hpp>

// Integers, enums and booleans of any width, as they are on every machine. A `long` or a `std::size_t` counts as 64
// bits wide even where it has 32, and the largest `std::size_t`, which is `npos`, as the largest everywhere.
namespace rondo::detail {

/// The value, widened to 64 bits.
[[nodiscard]] std::int64_t integer_at(const Type& type, const void* value);

/// Sets it from a natural or a negative. False, and nothing is set, if the document is neither or does not fit.
[[nodiscard]] bool set_integer(const Type& type, void* value, const Document& number);

/// Such 64 bits as a natural or a negative.
[[nodiscard]] Document number_document(Type::Kind kind, std::int64_t value);

/// Likewise, or as a boolean; or as a text, if the enumerators have one for it. `width` is in bytes.
[[nodiscard]] Document named_document(Type::Kind kind, std::size_t width, const Enumerators& enumerators,
                                      std::int64_t value);

}  // namespace rondo::detail
