#include <rondo/replay/timeline.hpp>

namespace rondo::detail {

Expected<> Timeline::seek(std::uint64_t tick) {
    if (const std::string why = world_.why_unmanaged(); !why.empty()) return fail("{}", why);
    if (replay)
        return recorder ? fail("a replay that is being recorded or checked cannot seek") : replay->seek(world_, tick);
    if (!present_) {
        // If the run goes on from its past, this is where its file ends.
        if (auto ended = recorder->finish(world_); !ended) return ended;
        present_ = world_;
        replayer_ = {};
    }
    if (tick < present_->ticks()) return replayer_.seek(recording(), world_, tick);
    return_to_present();
    return {};
}

void Timeline::return_to_present() {
    if (present_) world_ = *std::exchange(present_, {});
}

bool Timeline::leave_past() {
    if (!present_) return false;
    world_.state().shared.keep_stored_from(present_->state().shared, world_.time() - present_->time());
    present_.reset();
    return true;
}

}  // namespace rondo::detail
