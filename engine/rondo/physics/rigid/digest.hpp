#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace rondo::detail {

/// A quick hash of a few plain numbers, by which a step sees that the game has changed them: the NH hash of UMAC, whose
/// products do not wait for one another. Digests of different `Offset`s may be added.
template <std::size_t Size, std::size_t Offset = 0>
[[nodiscard]] std::uint64_t digest_of(const void* bytes) {
    static_assert(Size % 8 == 0);
    static constexpr auto keys = [] {
        std::array<std::uint64_t, (Offset + Size) / 8> numbers{};
        std::uint64_t state = 0;
        for (std::uint64_t& number : numbers) {
            state += 0x9e3779b97f4a7c15;
            number = (state ^ state >> 30) * 0xbf58476d1ce4e5b9;
        }
        return numbers;
    }();
    std::uint64_t sum = 0;
#if defined(__GNUC__)
#pragma GCC unroll 8
#endif
    for (std::size_t i = 0; i < Size / 8; ++i) {
        std::uint64_t word = 0;
        std::memcpy(&word, static_cast<const char*>(bytes) + 8 * i, 8);
        word ^= keys[Offset / 8 + i];
        sum += (word >> 32) * (word & 0xffffffff);
    }
    return sum;
}

/// The digest of a list so far, and one more.
[[nodiscard]] constexpr std::uint64_t chained(std::uint64_t digest, std::uint64_t next) {
    return ((digest ^ digest >> 29) + next + 1) * 0x9e3779b97f4a7c15;
}

}  // namespace rondo::detail
