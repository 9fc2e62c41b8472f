#pragma once

#include <rondo/base/bytes.hpp>
#include <rondo/base/containers/chunk_table.hpp>
#include <rondo/state/reflect/type.hpp>

// The hash of a `ChunkedList` is the sum of those of its groups: as many elements as fit in 64 bytes of the flat form,
// rounded down to a power of two. Each is seeded with its place.
namespace rondo::detail {

/// A list's hash and its count of NaNs, which it remembers.
[[nodiscard]] ListDigest digest_of(const Type& element, const ChunkTable& list);

/// The same hash, from the flat form of `count` elements, of which the first has this index.
[[nodiscard]] std::uint64_t hash_groups(ByteView flat, std::size_t count, std::size_t index = 0);

}  // namespace rondo::detail
