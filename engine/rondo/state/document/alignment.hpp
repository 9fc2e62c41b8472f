#pragma once

#include <vector>

#include <rondo/base/bytes.hpp>

namespace rondo::detail {

/// Bytes of one sequence, and where the most similar start in another. They may run past the end of that.
struct AlignedStretch {
    std::size_t start = 0;
    std::size_t size = 0;
    std::size_t from = 0;
};

/// Cuts all of `wanted` into stretches, so that few bytes differ from their places in `base`. Both are under 4 GiB.
[[nodiscard]] std::vector<AlignedStretch> align_bytes(ByteView base, ByteView wanted);

}  // namespace rondo::detail
