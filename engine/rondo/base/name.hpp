#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <rondo/base/always_inline.hpp>

namespace rondo {

/// The hash of a name: 64-bit FNV-1a, with its high half folded into the low. Never 0. Paks and saves store it.
[[nodiscard]] RONDO_ALWAYS_INLINE constexpr std::uint64_t hash_name(std::string_view text) {
    std::uint64_t hash = 0xCBF29CE484222325ULL;
    for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001B3ULL;
    hash ^= hash >> 32;
    return hash == 0 ? 1 : hash;
}

/// A name as a parameter: any string, which it borrows. An optimising compiler hashes a literal at compile time.
struct HashedName {
    std::uint64_t hash = 0;
    std::string_view text{};  ///< Only for messages; empty if just the hash is known.

    constexpr HashedName() = default;

    /// From a literal, a `std::string`, a `std::string_view` or a `const char*`. It cannot be `consteval` for literals,
    /// because `pad ? "ui/pad" : "ui/key"` has the type of one.
    template <class Text>
        requires std::convertible_to<const Text&, std::string_view>
    RONDO_ALWAYS_INLINE constexpr HashedName(const Text& string) : hash(hash_name(string)), text(string) {}

    /// From a stored hash.
    constexpr explicit HashedName(std::uint64_t stored) : hash(stored) {}
};

}  // namespace rondo
