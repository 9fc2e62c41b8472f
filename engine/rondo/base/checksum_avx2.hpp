#pragma once

#include <cstddef>
#include <cstdint>

// XXH3 with wider vectors, which gives the same hashes twice as fast. It is built where RONDO_CHECKSUM_AVX2 is defined.
namespace rondo::detail {

/// Whether to use it: the processor must have it, and a short input gains nothing.
[[nodiscard]] bool checksum_takes_avx2(std::size_t size);
[[nodiscard]] std::uint64_t checksum_avx2(const void* bytes, std::size_t size, std::uint64_t seed);
/// `state` is an `XXH3_state_t`.
void update_checksum_avx2(void* state, const void* bytes, std::size_t size);

}  // namespace rondo::detail
