#pragma once

#include <cstdint>

#include <rondo/base/bytes.hpp>

namespace rondo::detail {

/// XXH3, 64 bits: the same on every machine, at about the speed of reading memory.
[[nodiscard]] std::uint64_t checksum(ByteView bytes, std::uint64_t seed = 0);

}  // namespace rondo::detail
