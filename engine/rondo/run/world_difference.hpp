#pragma once

#include <rondo/run/seams.hpp>
#include <rondo/state/document/diff.hpp>

namespace rondo::detail {

/// The usual cause of two runs that differ.
inline constexpr std::string_view hidden_state_remedy =
    "look for a static, a global, a clock or an uninitialised value";

/// The fields in which two stored games differ.
[[nodiscard]] Expected<Differences> diff_stored(const Expected<Blob>& a, const Expected<Blob>& b, std::size_t most);
/// The first few of them, for a message.
[[nodiscard]] std::string in_one_line(const Differences& found);

/// Fails with the fields that differ, unless `twin` is as the tick has left its world. `what` says what the twin is.
[[nodiscard]] Expected<> compare_twin(const ConfirmedTick& tick, const World& twin, std::string_view what,
                                      std::string_view remedy);

}  // namespace rondo::detail
