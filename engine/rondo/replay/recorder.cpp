#include <rondo/replay/recorder.hpp>

namespace rondo::detail {

Recorder::Recorder(RecordingHeader header, const RecordingOptions& options, const World& game, bool jump)
    : options_(options), recording_{std::move(header)} {
    add_keyframe(game, jump);
}

Expected<> Recorder::before_tick(const World& /*game*/, const InputFrame& input) {
    std::vector<TickStretch>& stretches = recording_.segments.back().stretches;
    if (stretches.empty() || stretches.back().ticks == TickStretch::most_ticks) {
        stretches.emplace_back();
        encoder_ = {};
    }
    model_.write(encoder_, input);
    encoder_.flush(stretches.back().inputs);
    stretches.back().ticks += 1;
    return {};
}

Expected<> Recorder::after_tick(const ConfirmedTick& tick) {
    Segment& segment = recording_.segments.back();
    if (hashed_) segment.stretches.back().hashes.push_back(hasher_.hash(tick.world.state()));
    if (options_.keyframe_ticks > 0 && (segment.end() - segment.tick) % options_.keyframe_ticks == 0)
        add_keyframe(tick.world, false);
    return {};
}

void Recorder::on_jump(const World& game) {
    if (game.ticks() < recording_.last_tick()) {
        recording_.cut_after(game.ticks());
        closed_size_ = 0;
        for (const Segment& segment : std::span(recording_.segments).first(recording_.segments.size() - 1))
            closed_size_ += segment.size();
    }
    add_keyframe(game, true);
}

Expected<> Recorder::finish(const World& game) {
    const Segment& last = recording_.segments.back();
    if (!last.stretches.empty() && last.end() == game.ticks()) add_keyframe(game, false);
    return {};
}

void Recorder::add_keyframe(const World& game, bool jump) {
    std::vector<Segment>& segments = recording_.segments;
    const auto state = game.store();
    if (!state && !std::exchange(warned_, true))
        log_line("warning: the recording has no keyframe, since {}", state.error().message);
    if (!state && !jump && !segments.empty()) return;

    if (!segments.empty()) closed_size_ += segments.back().size();
    segments.push_back({game.ticks(), jump, state.value_or(Blob())});
    model_ = {};

    // The newest ticks stay, since a file may not have all of them yet.
    std::size_t newest = segments.size() - 1;
    while (newest > 0 && segments[newest].stretches.empty()) --newest;
    std::size_t spent = 0;
    for (; closed_size_ > options_.memory_budget && spent < newest; ++spent) closed_size_ -= segments[spent].size();
    segments.erase(segments.begin(), segments.begin() + static_cast<std::ptrdiff_t>(spent));
    recording_.dropped += spent;
}

}  // namespace rondo::detail
