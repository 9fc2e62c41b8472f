#pragma once

#include <rondo/platform/job.hpp>
#include <rondo/replay/timeline.hpp>
#include <rondo/run/size_watch.hpp>

namespace rondo::detail {

/// Packs a recording's deferred keyframes in the background, and readies the memory for the next ones there.
class KeyframePacker {
public:
    /// Call it once a frame.
    void keep_up(const Timeline& timeline, const SizeWatch& sizes);

private:
    std::optional<platform::SteppedTask> task_;
};

}  // namespace rondo::detail
