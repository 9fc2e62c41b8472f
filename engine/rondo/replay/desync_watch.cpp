#include <algorithm>

#include <rondo/replay/desync_watch.hpp>
#include <rondo/run/world_difference.hpp>

namespace rondo::detail {

void DesyncWatch::check(const Recording& recording, const World& game, std::uint64_t hash) {
    const auto recorded = recording.hash_after(game.ticks());
    if (!first_tick && recorded && *recorded != static_cast<std::uint32_t>(hash)) first_tick = game.ticks();
    if (!first_tick || keyframe_tick) return;

    const auto keyframe = std::ranges::lower_bound(recording.segments, game.ticks(), {}, &Segment::tick);
    if (keyframe == recording.segments.end() || keyframe->tick != game.ticks() || keyframe->jump ||
        keyframe->state.empty())
        return;
    const auto found = diff_stored(keyframe->state, game.store(hash), most_fields);
    fields = found ? *found : Differences{{found.error().message}, 1};
    if (fields.count > 0) keyframe_tick = game.ticks();  // a difference may have come and gone
}

}  // namespace rondo::detail
