#include <algorithm>
#include <cmath>

#include <rondo/hunt/findings/trail.hpp>
#include <rondo/hunt/search/random_player.hpp>

namespace rondo::detail::hunt {

void Trail::Track::pass(std::uint64_t key, std::uint64_t tick) {
    if (Spot* next = &spots[key]; next != last) {
        if (last != nullptr) next->before.push_back(last);
        last = next;
        came = tick;
    }
    last->last_tick = tick;
    last->stay = std::max(last->stay, tick - came);
}

void Trail::Track::measure() const {
    last->distance = 0;
    std::vector<Spot*> queue{last};
    for (std::size_t next = 0; next < queue.size(); ++next) {
        for (Spot* earlier : queue[next]->before) {
            if (earlier->distance >= 0) continue;
            earlier->distance = queue[next]->distance + 1;
            queue.push_back(earlier);
        }
    }
}

Trail::Spot* Trail::Track::find(std::uint64_t key) {
    const auto found = spots.find(key);
    return found != spots.end() ? &found->second : nullptr;
}

Trail::Trail(const Target& target, std::span<FieldHistory> histories, Likeness likeness, const Run& run,
             std::uint64_t last_tick, Witness& witness)
    : finder_(target.table, histories), likeness_(likeness), run_(run) {
    Playthrough play = target.begin(run.start, witness);
    std::span<const ScriptLine> lines = run.lines;
    do {
        first_.pass(key_of(play), play.ticks());
        second_.pass(finder_.outline().second_cell, play.ticks());
        moments_.push_back(moment());
    } while (play.ticks() < last_tick && !play.finished() && play.tick(lines));
    first_.measure();
    second_.measure();
    for (const ScriptLine& line : run.lines) {
        const auto is_like = [&](const ScriptLine& known) { return same_control(known, line); };
        if (line.verb <= Verb::axis && std::ranges::none_of(controls_, is_like)) controls_.push_back(line);
    }
}

std::uint64_t Trail::key_of(const Playthrough& play) {
    finder_.begin(play.game(), 0);
    const Outline& outline = finder_.outline();
    return likeness_ == Likeness::whole ? outline.whole : fold(outline.area + outline.earned, outline.places[0].cell);
}

Trail::Moment Trail::moment() const {
    const Outline& outline = finder_.outline();
    Moment now{outline.area + outline.earned};
    if (const Reading* at = outline.position) now.position = Vec2{static_cast<float>(at->x), static_cast<float>(at->y)};
    return now;
}

Trail::Spot* Trail::spot_of(const Playthrough& play) {
    Spot* one = first_.find(key_of(play));
    if (one == nullptr || likeness_ != Likeness::two_places) return one;
    const Spot* other = second_.find(finder_.outline().second_cell);
    if (other == nullptr) return nullptr;
    const Spot both{one->distance + other->distance, std::min(one->last_tick, other->last_tick)};
    return &pairs_.try_emplace({one, other}, both).first->second;
}

Lines Trail::next_lines(const Playthrough& play, const Spot& spot) const {
    Lines lines;
    const auto add = [&](ScriptLine line) {
        line.tick = play.ticks() + 1;
        if (Held(play.held()).follow(line) && !std::ranges::contains(lines, line)) lines.push_back(std::move(line));
    };

    // A stick may also be pushed straight at where the next milestone was won.
    std::vector<Vec2> ways(dpad_directions.begin(), dpad_directions.end());
    ways.emplace_back();
    const Moment now = moment();
    auto goal = moments_.begin() + static_cast<std::ptrdiff_t>(spot.last_tick - run_.start.tick);
    while (goal + 1 != moments_.end() && goal->milestones == now.milestones) ++goal;
    if (now.position && goal->position) {
        const Vec2 way = (*goal->position - *now.position).normalized() * 100;
        if (std::isfinite(way.x + way.y)) ways.push_back({std::round(way.x) / 100, std::round(way.y) / 100});
    }
    for (const ScriptLine& control : controls_) {
        if (control.verb == Verb::axis) {
            for (const Vec2 way : ways)
                add({.verb = Verb::axis, .player = control.player, .value = way, .text = control.text});
        } else {
            for (const Verb verb : {Verb::tap, Verb::press, Verb::release})
                add({.verb = verb, .player = control.player, .text = control.text});
        }
    }
    const std::size_t passed = run_.lines.size() - lines_after(spot.last_tick, run_.lines).size();
    for (std::size_t i = passed - std::min<std::size_t>(passed, 3); i < std::min(passed + 4, run_.lines.size()); ++i)
        add(run_.lines[i]);
    return lines;
}

}  // namespace rondo::detail::hunt
