#pragma once

#include <rondo/frame/input/input.hpp>
#include <rondo/state/reflect/type.hpp>

// A reply travels as bytes, so that it can be recorded with the rest of the input.
namespace rondo::detail {

[[nodiscard]] Reply make_reply(const Type& type, const void* value);

/// Sets `value` from a reply, if that holds this type.
[[nodiscard]] bool read_reply(const Reply& reply, const Type& type, void* value);

/// A value on its way from a local scene to the world. It travels among the replies, and is never read as one.
[[nodiscard]] Reply make_message(const Type& type, const void* value);
[[nodiscard]] bool is_message_of(const Reply& reply, const Type& type);
[[nodiscard]] bool read_message(const Reply& message, const Type& type, void* value);

}  // namespace rondo::detail
