#pragma once

#include <cstdint>

namespace rondo {

/// How a run is recorded.
struct RecordingOptions {
    /// Ticks from one keyframe to the next, or 0 for only a first and a last. A seek runs at most this many ticks.
    std::uint64_t keyframe_ticks = 600;
    /// Bytes of the run that stay in memory, for a `Playback` and the inspector. The oldest go first. A keyframe
    /// that is larger than all of this is left out, unless the run has jumped to it.
    std::uint64_t memory_budget = std::uint64_t{32} << 20;
    /// Bytes that the recordings of runs in a window may take in the data folder, or 0 to make none.
    std::uint64_t disk_budget = std::uint64_t{64} << 20;
};

}  // namespace rondo
