// It is compiled for AVX2, so it must use no inline function that another file might share.
#ifdef __AVX2__
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <rondo/base/checksum_avx2.hpp>

namespace rondo::detail {

std::uint64_t checksum_avx2(const void* bytes, std::size_t size, std::uint64_t seed) {
    return XXH3_64bits_withSeed(bytes, size, seed);
}

void update_checksum_avx2(void* state, const void* bytes, std::size_t size) {
    XXH3_64bits_update(static_cast<XXH3_state_t*>(state), bytes, size);
}

}  // namespace rondo::detail
#endif
