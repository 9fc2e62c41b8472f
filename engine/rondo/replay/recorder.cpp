#include <algorithm>

#include <rondo/replay/recorder.hpp>
#include <rondo/world/stored_game.hpp>

namespace rondo::detail {
namespace {

constexpr std::uint64_t least_keyframe_limit = std::uint64_t{1} << 20;

// At most, before packing. A history holds its scene a second time.
std::uint64_t stored_size(const World& game) {
    return 2 * measure_game(game.state()).value_or(FlatSize()).whole + history_size(game.state());
}

}  // namespace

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
        counted_ = 0;
        counted_size_ = 0;
    }
    add_keyframe(game, true);
}

Expected<> Recorder::finish(const World& game) {
    const Segment& last = recording_.segments.back();
    if (!last.stretches.empty() && last.end() == game.ticks()) add_keyframe(game, false);
    return {};
}

bool Recorder::next_tick_ends_segment() const {
    const Segment& segment = recording_.segments.back();
    return options_.keyframe_ticks > 0 && (segment.end() + 1 - segment.tick) % options_.keyframe_ticks == 0;
}

// A replay can do without any keyframe but that of a jump, so one that would take the whole budget is given up. No
// other is then tried until the state has shrunk.
bool Recorder::is_worth_a_keyframe(const World& game) {
    const Blob& last = recording_.segments.back().state;
    if (last.outcome()) return true;
    if (!std::exchange(noted_, true)) {
        log_line(
            "note: the state is larger than recording.memory_budget, so the recording has no keyframes of it, and "
            "a seek has further to run");
    }
    return stored_size(game) < last_size_ / 4 * 3;
}

void Recorder::add_keyframe(const World& game, bool jump) {
    std::vector<Segment>& segments = recording_.segments;
    if (!jump && !segments.empty() && !is_worth_a_keyframe(game)) return;
    const auto state = game.store();
    if (!state && !std::exchange(warned_, true))
        log_line("warning: the recording has no keyframe, since {}", state.error().message);
    if (!state && !jump && !segments.empty()) return;
    if (state && !state->ready() && !jump) {
        const auto most = std::clamp<std::uint64_t>(options_.memory_budget, least_keyframe_limit, max_flat_size);
        last_size_ = stored_size(game);
        // One that is sure to fit may serve as a save too.
        if (last_size_ > most / 8 * 7) state->limit(static_cast<std::size_t>(most));
    }

    segments.push_back({game.ticks(), jump, state.value_or(Blob())});
    model_ = {};
    // A jump does not wait for the keyframe just before it.
    for (; counted_ + 1 < segments.size() && (!jump || segments[counted_].state.ready()); ++counted_)
        counted_size_ += segments[counted_].size();
    keep_to_budget();
}

void Recorder::keep_to_budget() {
    std::vector<Segment>& segments = recording_.segments;
    // The newest ticks stay, since a file may not have all of them yet.
    std::size_t newest = segments.size() - 1;
    while (newest > 0 && segments[newest].stretches.empty()) --newest;
    std::size_t spent = 0;
    std::uint64_t size = counted_size_;
    for (std::size_t next = 1; counted_size_ > options_.memory_budget && next <= std::min(newest, counted_); ++next) {
        size -= segments[next - 1].size();
        if (!segments[next].state.ready()) break;
        if (!segments[next].state.outcome()) continue;  // the recording could not begin there
        spent = next;
        counted_size_ = size;
    }
    for (Segment& segment : std::span(segments).first(spent)) segments.back().state.take_over(std::move(segment.state));
    segments.erase(segments.begin(), segments.begin() + static_cast<std::ptrdiff_t>(spent));
    recording_.dropped += spent;
    counted_ -= spent;
}

}  // namespace rondo::detail
