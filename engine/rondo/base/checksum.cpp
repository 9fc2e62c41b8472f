#define XXH_INLINE_ALL
#include <xxhash.h>

#include <rondo/base/checksum.hpp>
#include <rondo/base/checksum_avx2.hpp>

namespace rondo::detail {

#if defined(RONDO_CHECKSUM_AVX2) && defined(__GNUC__)
bool checksum_takes_avx2(std::size_t size) { return size > XXH3_MIDSIZE_MAX && __builtin_cpu_supports("avx2") != 0; }
#endif

std::uint64_t checksum(ByteView bytes, std::uint64_t seed) {
#ifdef RONDO_CHECKSUM_AVX2
    if (checksum_takes_avx2(bytes.size())) return checksum_avx2(bytes.data(), bytes.size(), seed);
#endif
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

}  // namespace rondo::detail
