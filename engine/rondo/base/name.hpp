#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace rondo {

/// The hash of a name: 64-bit FNV-1a, with its high half folded into the low. Never 0. Paks and saves store it.
[[nodiscard]] constexpr std::uint64_t hash_name(std::string_view text) {
    std::uint64_t hash = 0xCBF29CE484222325ULL;
    for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001B3ULL;
    hash ^= hash >> 32;
    return hash == 0 ? 1 : hash;
}

/// A name as a parameter. A literal is hashed at compile time, any other string at the call. It borrows the text.
struct HashedName {
    std::uint64_t hash = 0;
    std::string_view text{};  ///< Only for messages; empty if just the hash is known.

    constexpr HashedName() = default;

    /// From a literal, at no cost.
    template <std::size_t N>
    consteval HashedName(const char (&literal)[N]) : hash(hash_name(literal)), text(literal) {}

    /// From a `std::string`, `std::string_view` or `const char*`.
    template <class Text>
        requires(std::convertible_to<const Text&, std::string_view> && !std::is_array_v<Text>)
    constexpr HashedName(const Text& string) : hash(hash_name(string)), text(string) {}

    /// From a stored hash.
    constexpr explicit HashedName(std::uint64_t stored) : hash(stored) {}
};

}  // namespace rondo
