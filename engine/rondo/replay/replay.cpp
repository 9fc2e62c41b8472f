#include <rondo/replay/keyframe_diff.hpp>
#include <rondo/replay/replay.hpp>

namespace rondo::detail {

Expected<> Replay::start(World& world, std::string_view title) {
    if (auto started = named(replayer_.start(recording_, world)); !started) return started;
    const RecordingHeader& header = recording_.header;
    if (!recording_.whole) {
        log_line("warning: {}: is cut short, or its game did not end; it plays as far as tick {}", path_,
                 recording_.last_tick());
    }
    if (header.title != title)
        log_line("warning: {}: is a recording of {}, and this is {}", path_, header.title, title);
    if (header.assets != pak_of(world.assets()).identity()) log_line("note: {}: was recorded with other assets", path_);
    return {};
}

Expected<InputFrame> Replay::next_input(const World& world) {
    Expected<InputFrame> input = named(input_.next_input(world));
    if (input && input->assets.reloaded != 0) {
        log_line("note: {}: its assets were reloaded at tick {}; this replay has one set throughout", path_,
                 world.ticks() + 1);
    }
    return input;
}

Expected<bool> Replay::take_jump(World& world) {
    Expected<bool> jumped = named(input_.take_jump(world));
    const std::uint64_t checked = watch_.last_agreed.value_or(recording_.first_tick());
    if (jumped.value_or(false) && !watch_.gap.empty() && !watch_.first_tick && checked < world.ticks()) {
        log_line("warning: {}: ticks {} to {} are not checked, since it has no keyframe before its load", path_,
                 checked + 1, world.ticks());
    }
    if (!jumped || *jumped || !watch_.first_tick || recording_.header.is_of_this_release()) return jumped;
    return put_right(world) || revive(world);
}

bool Replay::put_right(World& world) const {
    const Segment* keyframe = recording_.keyframe_after(world.ticks());
    if (keyframe == nullptr) return false;
    const auto found = diff_keyframe(keyframe->state.bytes(), world, 0);
    return (!found || found->count > 0) && load(*keyframe, world);
}

// A game that has gone astray may end where the recorded one did not.
bool Replay::revive(World& world) const {
    if (!world.finished() || world.ticks() >= recording_.last_tick()) return false;
    if (!world.state().stack.empty()) {
        log_line("{}: is from another release of Rondo, and plays on past a quit at tick {}", path_, world.ticks());
        world.state().record.quit = false;
        return true;
    }
    for (const Segment& segment : std::span(recording_.segments).subspan(recording_.segment_at(world.ticks()) + 1)) {
        if (may_skip_ && !segment.state.empty() && load(segment, world)) return true;
    }
    return false;
}

bool Replay::load(const Segment& keyframe, World& world) const {
    World loaded = world.blank();
    if (const auto done = load_keyframe(keyframe, loaded); !done) {
        log_line("{}: cannot be put right: {}", path_, done.error().message);
        return false;
    }
    log_line("{}: is from another release of Rondo, and is put right at tick {}", path_, keyframe.tick);
    world = std::move(loaded);
    return true;
}

std::string Replay::when_diverged() const {
    const std::uint64_t earliest = watch_.last_agreed.value_or(recording_.first_tick()) + 1;
    if (earliest >= *watch_.first_tick || watch_.gap.empty()) return format_text("at tick {}", *watch_.first_tick);
    return format_text("between ticks {} and {}", earliest, *watch_.first_tick);
}

Expected<> Replay::after_tick(const ConfirmedTick& tick) {
    const bool had_gap = !watch_.gap.empty();
    const bool had_parted = watch_.first_tick.has_value();
    const bool had_fields = watch_.keyframe_tick.has_value();
    if (auto watched = watch_.after_tick(tick); !watched) return watched;
    if (!watch_.gap.empty() && !had_gap) log_line("note: {}: is checked at its keyframes, since {}", path_, watch_.gap);
    if (watch_.first_tick && !had_parted) log_line("{}: diverges {}, and plays on", path_, when_diverged());
    if (!watch_.keyframe_tick || had_fields) return {};

    const auto& [lines, count] = watch_.fields;
    log_line("{}: at the next keyframe, tick {}, {} {} (recorded != now)", path_, *watch_.keyframe_tick, count,
             count == 1 ? "field differs" : "fields differ");
    for (const std::string& line : lines) log_line("  {}", line);
    if (count > lines.size()) log_line("  and {} more", count - lines.size());
    return {};
}

Expected<> Replay::verdict_on_unchecked_ticks() const {
    const std::uint64_t checked = watch_.last_agreed.value_or(recording_.first_tick());
    if (watch_.gap.empty() || checked == recording_.last_tick()) return {};
    if (!watch_.last_agreed && recording_.whole) {
        return fail("{}: cannot be checked, since {}, and it has no keyframe to compare; {}", path_, watch_.gap,
                    new_path_.empty() ? "record it anew" : new_path_ + " has its input with today's hashes");
    }
    log_line("warning: {}: is not checked after tick {}, since it has no later keyframe to compare", path_, checked);
    return {};
}

Expected<> Replay::finish(const World& world) {
    if (!watch_.first_tick)
        return world.ticks() == recording_.last_tick() ? verdict_on_unchecked_ticks() : Expected<>();
    const std::vector<std::string>& lines = watch_.fields.lines;
    return fail("{}: diverged {}{}; {}", path_, when_diverged(), lines.empty() ? "" : " (" + lines.front() + ")",
                !new_path_.empty()                       ? new_path_ + " has its input with today's hashes"
                : recording_.header.is_of_this_release() ? "undo the change, or record it anew"
                                                         : "record it anew");
}

}  // namespace rondo::detail
