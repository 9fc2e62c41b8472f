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

Expected<> Replay::after_tick(const ConfirmedTick& tick) {
    const bool had_parted = watch_.first_tick.has_value();
    const bool had_fields = watch_.keyframe_tick.has_value();
    if (auto watched = watch_.after_tick(tick); !watched) return watched;
    if (watch_.first_tick && !had_parted) log_line("{}: diverges at tick {}, and plays on", path_, *watch_.first_tick);
    if (!watch_.keyframe_tick || had_fields) return {};

    const auto& [lines, count] = watch_.fields;
    log_line("{}: at the next keyframe, tick {}, {} {} (recorded != now)", path_, *watch_.keyframe_tick, count,
             count == 1 ? "field differs" : "fields differ");
    for (const std::string& line : lines) log_line("  {}", line);
    if (count > lines.size()) log_line("  and {} more", count - lines.size());
    return {};
}

Expected<> Replay::finish(const World& /*world*/) {
    if (!watch_.first_tick) return {};
    if (new_path_.empty())
        return fail("{}: diverged at tick {}; undo the change, or record it anew", path_, *watch_.first_tick);
    return fail("{}: diverged at tick {}; {} has its input with today's hashes", path_, *watch_.first_tick, new_path_);
}

}  // namespace rondo::detail
