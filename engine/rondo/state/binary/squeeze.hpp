#pragma once

#include <optional>

#include <rondo/base/bytes.hpp>

// Drops the zeros from bytes that are mostly differences. It takes no library, so a tick may use it on any target.
namespace rondo::detail {

/// Appends the size of `bytes`, and then each group of eight as a mask and the bytes that are not zero.
void squeeze(ByteView bytes, ByteWriter& out);
/// The same without the size, so that bytes can be squeezed in parts. All but the last must be whole groups.
void squeeze_groups(ByteView bytes, ByteWriter& out);

/// The reverse, of all that `in` has left. Nothing if that is malformed, or would pass `max_size`.
[[nodiscard]] std::optional<Bytes> unsqueeze(ByteReader& in, std::size_t max_size);

}  // namespace rondo::detail
