#pragma once

#include <rondo/replay/recording.hpp>
#include <rondo/state/document/diff.hpp>

namespace rondo::detail {

/// The fields in which two stored games differ.
[[nodiscard]] Expected<Differences> diff_stored(const Expected<Blob>& a, const Expected<Blob>& b, std::size_t most);

/// Holds a replay to its recording's hashes, and at the first keyframe after they part, finds the fields.
class DesyncWatch {
public:
    static constexpr std::size_t most_fields = 20;

    /// Call it after each tick, before any jump.
    void check(const Recording& recording, const Simulation& game, std::uint64_t hash);

    std::optional<std::uint64_t> first_tick;     ///< That diverged.
    std::optional<std::uint64_t> keyframe_tick;  ///< At which `fields` were compared.
    Differences fields;                          ///< The recording's value comes first.
};

}  // namespace rondo::detail
