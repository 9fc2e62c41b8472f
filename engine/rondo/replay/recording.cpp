#include <algorithm>

#include <rondo/replay/recording.hpp>
#include <rondo/replay/tick_hash.hpp>
#include <rondo/state/binary/schema.hpp>

namespace rondo::detail {

bool RecordingHeader::is_of_this_release() const { return release == RONDO_VERSION; }

std::size_t Segment::size() const {
    std::size_t bytes = sizeof(Segment) + state.size();
    for (const TickStretch& stretch : stretches) {
        bytes += sizeof stretch + stretch.inputs.capacity() + stretch.hashes.capacity() * sizeof(std::uint32_t);
    }
    return bytes;
}

std::size_t Recording::segment_at(std::uint64_t tick) const {
    const auto after = std::ranges::upper_bound(segments, tick, {}, &Segment::tick);
    return after == segments.begin() ? 0 : after - segments.begin() - 1;
}

std::optional<std::uint32_t> Recording::hash_after(std::uint64_t tick) const {
    if (tick <= first_tick() || tick > last_tick()) return {};
    const Segment& segment = segments[segment_at(tick - 1)];
    const auto offset = static_cast<std::size_t>(tick - 1 - segment.tick);
    const std::vector<std::uint32_t>& hashes = segment.stretches[offset / TickStretch::most_ticks].hashes;
    if (offset % TickStretch::most_ticks >= hashes.size()) return {};
    return hashes[offset % TickStretch::most_ticks];
}

const Segment* Recording::keyframe_after(std::uint64_t tick) const {
    for (const Segment& segment : std::ranges::equal_range(segments, tick, {}, &Segment::tick)) {
        if (segment.jump) break;
        if (!segment.state.empty()) return &segment;
    }
    return nullptr;
}

// A stretch keeps its bytes: a reader just stops sooner.
void Recording::cut_after(std::uint64_t tick) {
    segments.resize(segment_at(tick) + 1);
    Segment& segment = segments.back();
    const auto ticks = static_cast<std::size_t>(std::clamp(tick, segment.tick, segment.end()) - segment.tick);
    segment.stretches.resize((ticks + TickStretch::most_ticks - 1) / TickStretch::most_ticks);
    if (ticks == 0) return;
    TickStretch& last = segment.stretches.back();
    last.ticks = static_cast<std::uint32_t>((ticks - 1) % TickStretch::most_ticks + 1);
    last.hashes.resize(std::min<std::size_t>(last.hashes.size(), last.ticks));
}

Recording Recording::part(std::uint64_t first, std::uint64_t last, const World& present) const {
    last = std::max(first, last);
    std::size_t from = segment_at(first);
    while (from > 0 && !segments[from].state.outcome()) --from;
    std::size_t to = segment_at(last);
    if (segments[to].tick < last && to + 1 < segments.size()) ++to;
    const std::span kept = std::span(segments).subspan(from, to + 1 - from);
    Recording shorter{header, {kept.begin(), kept.end()}};

    Segment& end = shorter.segments.back();
    if (end.tick >= last) {
        end.stretches.clear();
    } else if (!end.stretches.empty() && end.end() == present.ticks() && !present.state().stack.empty()) {
        if (const auto state = present.store()) shorter.segments.push_back({present.ticks(), false, *state});
    }
    return shorter;
}

RecordingHeader header_for(const World& game, GameStart start) {
    RecordingHeader header{.assets = pak_of(game.assets()).identity(),
                           .tick_rate = game.tick_rate(),
                           .actions = game.actions().name_list(),
                           .start = std::move(start),
                           .input_schema = Blob(Schema::describe(type_of<InputFrame>())),
                           .state_schema = tick_hash_schema(game.scenes(), known_shared_types()),
                           .release = RONDO_VERSION};
    for (const ActionMap::Action& action : game.actions().actions()) {
        if (action.axis >= 0) header.axes.push_back(action.name);
    }
    return header;
}

}  // namespace rondo::detail
