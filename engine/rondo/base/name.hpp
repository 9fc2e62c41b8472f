#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

#include <rondo/base/always_inline.hpp>

namespace rondo {

/// The hash of a name: 64-bit FNV-1a, with its high half folded into the low. Never 0. Paks and saves store it.
[[nodiscard]] RONDO_ALWAYS_INLINE constexpr std::uint64_t hash_name(std::string_view text) {
    std::uint64_t hash = 0xCBF29CE484222325ULL;
    for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001B3ULL;
    hash ^= hash >> 32;
    return hash == 0 ? 1 : hash;
}

namespace detail {
// For templates. `std::convertible_to` and `std::string_view(text)` would try each length of a literal as a range,
// which takes Clang longer than a hundred lines of a game do.
template <class Text>
concept text_like = std::is_convertible_v<const Text&, std::string_view>;
[[nodiscard]] constexpr std::string_view as_view(std::string_view text) { return text; }
}  // namespace detail

/// A name as a parameter: any string, which it borrows. An optimising compiler hashes a literal at compile time.
struct HashedName {
    std::uint64_t hash = 0;
    std::string_view text{};  ///< Only for messages; empty if just the hash is known.

    constexpr HashedName() = default;

    /// From a literal, a `std::string`, a `std::string_view` or a `const char*`. It cannot be `consteval` for literals,
    /// because `pad ? "ui/pad" : "ui/key"` has the type of one.
    template <detail::text_like Text>
    RONDO_ALWAYS_INLINE constexpr HashedName(const Text& string)
        : hash(hash_name(string)), text(detail::as_view(string)) {}

    /// From a stored hash.
    constexpr explicit HashedName(std::uint64_t stored) : hash(stored) {}
};

}  // namespace rondo
