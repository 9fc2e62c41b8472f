#include <rondo/app/keyframe_packer.hpp>
#include <rondo/state/binary/spare_buffers.hpp>

namespace rondo::detail {

void KeyframePacker::keep_up(const Timeline& timeline, const SizeWatch& sizes) {
    if (task_ && !task_->done()) return;
    task_.reset();
    if (!timeline.recorder) return;
    if (const Blob& keyframe = timeline.recorder->recording().segments.back().state; !keyframe.ready()) {
        task_.emplace([keyframe] { return keyframe.advance(); });
    } else if (const std::size_t size = sizes.largest_copy(); needs_buffers(size)) {
        task_.emplace([size] {
            prepare_buffers(size);
            return true;
        });
    }
}

}  // namespace rondo::detail
