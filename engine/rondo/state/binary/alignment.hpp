#pragma once

#include <vector>

#include <rondo/base/bytes.hpp>

namespace rondo::detail {

/// Bytes of one sequence, and where the most similar start in another. They may run past the end of that.
struct AlignedRange {
    std::size_t start = 0;
    std::size_t size = 0;
    std::size_t from = 0;
};

/// Cuts all of `wanted` into ranges, so that few bytes differ from their places in `base`. Both are under 4 GiB.
[[nodiscard]] std::vector<AlignedRange> align_bytes(ByteView base, ByteView wanted);

}  // namespace rondo::detail
