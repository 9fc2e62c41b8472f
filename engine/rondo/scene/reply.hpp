#pragma once

#include <rondo/frame/input/input.hpp>
#include <rondo/state/reflect/type.hpp>

// A reply travels as bytes, so that it can be recorded with the rest of the input.
namespace rondo::detail {

[[nodiscard]] Reply make_reply(const Type& type, const void* value);

/// Sets `value` from a reply, if that holds this type.
[[nodiscard]] bool read_reply(const Reply& reply, const Type& type, void* value);

}  // namespace rondo::detail
