#include <rondo/replay/desync_watch.hpp>
#include <rondo/replay/keyframe_diff.hpp>

namespace rondo::detail {

Expected<> DesyncWatch::after_tick(const ConfirmedTick& tick) {
    const World& game = tick.world;
    if (!first_tick) check_hash(game);
    if (!keyframe_tick && (first_tick || last_agreed != game.ticks())) check_keyframe(game);

    const Segment& segment = recording_.segments[recording_.segment_at(game.ticks())];
    const bool jumps = segment.jump && segment.tick == game.ticks();
    if (!first_tick && game.finished() && game.ticks() < recording_.last_tick() && !jumps) first_tick = game.ticks();
    return {};
}

void DesyncWatch::check_hash(const World& game) {
    const auto recorded = recording_.hash_after(game.ticks());
    if (!recorded) return;
    if (!hasher_) hasher_.emplace(recording_.header.state_schema, game.scenes(), recording_.header.start.shared);
    const Expected<std::uint32_t> now = hasher_->hash(game.state());
    if (now) {
        (*now == *recorded ? last_agreed : first_tick) = game.ticks();
    } else if (gap.empty()) {
        gap = now.error().message;
    }
}

void DesyncWatch::check_keyframe(const World& game) {
    const Segment* keyframe = recording_.keyframe_after(game.ticks());
    if (keyframe == nullptr) return;
    const auto found = diff_keyframe(keyframe->state.bytes(), game, most_fields);
    if (!found && !first_tick) return;  // so those ticks stay unchecked

    fields = found ? *found : Differences{{found.error().message}, 1};
    if (fields.count > 0) {  // a difference may have come and gone
        keyframe_tick = game.ticks();
        if (!first_tick) first_tick = keyframe_tick;
    } else if (!first_tick) {
        last_agreed = game.ticks();
    }
}

}  // namespace rondo::detail
