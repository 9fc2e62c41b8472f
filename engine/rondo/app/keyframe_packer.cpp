#include <algorithm>

#include <rondo/app/keyframe_packer.hpp>
#include <rondo/state/binary/spare_buffers.hpp>

namespace rondo::detail {

void KeyframePacker::keep_up(const Timeline& timeline, const SizeWatch& sizes) {
    if (task_ && !task_->done()) return;
    task_.reset();
    if (!timeline.recorder) return;
    const std::span<const Segment> newest = timeline.recorder->recording().newest_segments();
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
