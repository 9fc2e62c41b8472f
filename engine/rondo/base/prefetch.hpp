#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

namespace rondo::detail {

/// Asks for the memory `ahead` bytes past an address to be brought into the cache. It need not exist.
inline void prefetch([[maybe_unused]] const void* address, [[maybe_unused]] std::size_t ahead = 0) {
#if defined(__GNUC__)
    __builtin_prefetch(std::bit_cast<const void*>(std::bit_cast<std::uintptr_t>(address) + ahead));
#endif
}

}  // namespace rondo::detail
