#include <algorithm>

#include <rondo/app/keyframe_packer.hpp>
#include <rondo/state/binary/spare_buffers.hpp>

namespace rondo::detail {

void KeyframePacker::keep_up(const Timeline& timeline, const SizeWatch& sizes) {
    if (task_ && !task_->done()) return;
    task_.reset();
    if (!timeline.recorder) return;
    // A load leaves two: of the game that it ends, and of the one that it begins.
    const std::span<const Segment> segments = timeline.recorder->recording().segments;
    const auto newest = segments.last(std::min<std::size_t>(segments.size(), 2));
    const auto unpacked = std::ranges::find_if(newest, [](const Segment& segment) { return !segment.state.ready(); });
    if (unpacked != newest.end()) {
        task_.emplace([keyframe = unpacked->state] { return keyframe.advance(); });
    } else if (const std::size_t size = sizes.largest_copy(); needs_buffers(size)) {
        task_.emplace([size] {
            prepare_buffers(size);
            return true;
        });
    }
}

}  // namespace rondo::detail
