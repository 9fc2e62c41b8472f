#pragma once

#include <rondo/shared/shared_state.hpp>

// A guest's profiles on their way into a match. Their timers count from when they were taken.
namespace rondo::detail {

/// The most that one seat may bring.
inline constexpr std::size_t max_profiles_size = std::size_t{256} << 10;

/// Each value of `SharedFor::profile` that the first `players` of a game have, at this time of its clock.
[[nodiscard]] Expected<Blob> write_profiles(const SharedState& shared, int players, Duration now);

/// Checks them, and makes them the input that gives them to these players. What a guest wrote goes no further: each
/// value is read as the game's own type, and written again.
[[nodiscard]] Expected<std::vector<BroughtValue>> read_profiles(ByteView bytes, std::span<const int> players);

}  // namespace rondo::detail
