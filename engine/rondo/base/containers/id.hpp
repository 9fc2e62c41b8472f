#pragma once

#include <compare>
#include <cstdint>

namespace rondo {

/// Names one `T` in a pool. It is safe to keep: once that `T` is removed, it finds nothing, even in a reused slot.
template <class T>
struct Id {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;  ///< 0 in the default id, which names nothing.

    /// Whether it ever named something. Ask the pool whether that still exists.
    constexpr explicit operator bool() const { return generation != 0; }

    friend constexpr auto operator<=>(Id, Id) = default;
};

}  // namespace rondo
