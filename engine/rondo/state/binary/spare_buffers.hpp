#pragma once

#include <rondo/base/bytes.hpp>

// The first touch of new memory costs several times a copy to it. So the process keeps two large buffers for snapshots,
// one for a keyframe and one for a save. Any thread may call these.
namespace rondo::detail {

/// At least this many bytes, of any value.
[[nodiscard]] Bytes take_buffer(std::size_t size);
/// Keeps one for the next taker, if it is worth that.
void give_back_buffer(Bytes buffer);

/// Whether `prepare_buffers` has anything to do.
[[nodiscard]] bool needs_buffers(std::size_t size);
/// Readies the two for a value of this size, or somewhat more.
void prepare_buffers(std::size_t size);

}  // namespace rondo::detail
