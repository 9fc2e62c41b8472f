#define XXH_INLINE_ALL
#include <xxhash.h>

#include <rondo/base/checksum.hpp>

namespace rondo::detail {

std::uint64_t checksum(ByteView bytes, std::uint64_t seed) {
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

}  // namespace rondo::detail
