#pragma once

#include <rondo/base/time/time.hpp>
#include <rondo/state/reflect/type.hpp>

// A timer, a tween or an event holds a moment of a clock. When a value leaves that clock, its moments must follow it.
namespace rondo::detail {

/// In a slot, a moment has this for its scene, and its time counts from when the value was saved.
inline constexpr std::uint32_t any_scene = ~std::uint32_t{0};

/// Whether a value of this type can hold a moment of a clock.
[[nodiscard]] bool holds_instant(const Type& type);

/// Lets `change` set each moment in a value that came from a clock. It may be shown one twice. A container in which
/// it changes any is made anew.
void change_instants(const Type& type, void* value, Callback<Instant&> change);
/// Likewise, for a type that is known to hold one. It does not search the type first.
void change_held_instants(const Type& type, void* value, Callback<Instant&> change);

/// Makes a moment later. A file may give any time at all, so this wraps round.
void postpone(Instant& instant, Duration later);

/// A moment of `from`'s clocks, as far from `to` as it is from now. One of another scene cannot be read, and is `to`.
[[nodiscard]] Instant rebased(Instant instant, const Clocks& from, Instant to);

}  // namespace rondo::detail
