#pragma once

#include <optional>

#include <rondo/base/bytes.hpp>

// Bytes as their difference from others that are much like them, even where parts have moved. The method is bsdiff's:
// each range is set against the place in the base that it is most like, and what still differs is squeezed.
namespace rondo::detail {

/// Appends what turns `base` into `wanted`, which takes about the bytes that changed. The time is linear in the sizes.
void encode_delta(ByteView base, ByteView wanted, ByteWriter& out);

/// The reverse, of all that `in` has left. Nothing if that is malformed, or would pass `max_size`.
[[nodiscard]] std::optional<Bytes> apply_delta(ByteView base, ByteReader& in, std::size_t max_size);

/// XORs the start of `bytes` with as much of `other` as they have in common.
void xor_into(std::span<std::byte> bytes, ByteView other);

}  // namespace rondo::detail
