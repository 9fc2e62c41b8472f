#pragma once

#include <rondo/state/reflect/type.hpp>

namespace rondo::detail {

/// The largest flat form of one value, such as a scene.
inline constexpr std::size_t max_flat_size = std::size_t{256} << 20;
/// The most memory that the elements of its containers may take together.
inline constexpr std::uint64_t max_unpacked_size = std::uint64_t{1} << 30;

/// How large a value is. A deferred blob counts as empty.
struct FlatSize {
    std::uint64_t whole = 0;   ///< Of its flat form.
    std::uint64_t copied = 0;  ///< The part of that which a snapshot cannot share with the value.
    std::uint64_t memory = 0;  ///< That the elements of its containers take.
    std::uint64_t visits = 0;  ///< How many values were looked at.
    int depth = 0;             ///< Of its containers.
};

/// A blob of this size or more is shared with a snapshot.
inline constexpr std::size_t least_shared_blob = 256;

/// It reads no element of a fixed size. The error names the value, and the field that takes it past a limit.
[[nodiscard]] Expected<FlatSize> measure(const Type& type, const void* value);

}  // namespace rondo::detail
