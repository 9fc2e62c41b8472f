#include <algorithm>
#include <cmath>

#include <rondo/hunt/findings/edits.hpp>

namespace rondo::detail::hunt {
namespace {

Lines::iterator line_at(Run& run, std::size_t index) { return run.lines.begin() + static_cast<std::ptrdiff_t>(index); }

std::uint64_t tick_at(const Run& run, std::size_t index) {
    return index < run.lines.size() ? run.lines[index].tick : run.last_tick;
}

// Cuts off about half of its letters, at one end.
std::string half_of(const std::string& text, bool front) {
    std::size_t middle = text.size() / 2;
    while (middle > 0 && (text[middle] & 0xC0) == 0x80) --middle;
    const std::string half = front ? text.substr(0, middle) : text.substr(middle);
    return half.empty() || half.starts_with(' ') || half.ends_with(' ') ? text : half;
}

}  // namespace

void drop_idle_lines(Run& run) {
    Held held;
    Lines kept;
    for (ScriptLine& line : run.lines) {
        if (held.follow(line)) kept.push_back(std::move(line));
    }
    run.lines = std::move(kept);
}

std::optional<Run> without_control(const Run& run, std::size_t index) {
    const auto is_its = [&](const ScriptLine& line) { return same_control(line, run.lines[index]); };
    if (std::ranges::any_of(std::span(run.lines).first(index), is_its)) return {};
    Run shorter = run;
    std::erase_if(shorter.lines, is_its);
    return shorter;
}

std::int64_t gap_before(const Run& run, std::size_t index) {
    return static_cast<std::int64_t>(tick_at(run, index) -
                                     (index > 0 ? run.lines[index - 1].tick : run.start.tick + 1));
}

std::optional<Run> shifted(Run run, std::size_t index, std::int64_t ticks) {
    if (-ticks > gap_before(run, index)) return {};
    for (ScriptLine& line : std::span(run.lines).subspan(index)) line.tick += static_cast<std::uint64_t>(ticks);
    run.last_tick += static_cast<std::uint64_t>(ticks);
    return run;
}

std::optional<Run> without_lines(const Run& run, std::size_t index, std::size_t count, Cut cut) {
    if (index >= run.lines.size()) return {};
    count = std::min(count, run.lines.size() - index);
    const auto time = static_cast<std::int64_t>(tick_at(run, index + count) - tick_at(run, index));
    if (cut == Cut::with_time && time == 0) return {};
    Run shorter = run;
    shorter.lines.erase(line_at(shorter, index), line_at(shorter, index + count));
    if (cut != Cut::lines_alone) shorter = *shifted(std::move(shorter), index, -time);
    if (cut != Cut::but_holds) return shorter;

    Lines lasting;
    for (ScriptLine line : std::span(run.lines).subspan(index, count)) {
        std::erase_if(lasting, [&](const ScriptLine& earlier) { return same_control(earlier, line); });
        line.tick = run.lines[index].tick;
        if (line.verb == Verb::tap) line.verb = Verb::release;
        if (line.verb <= Verb::axis || line.verb == Verb::window) lasting.push_back(std::move(line));
    }
    shorter.lines.insert(line_at(shorter, index), lasting.begin(), lasting.end());
    drop_idle_lines(shorter);
    const bool is_shorter = shorter.lines.size() < run.lines.size() || time > 0;
    return !lasting.empty() && is_shorter ? std::optional(shorter) : std::nullopt;
}

std::optional<Run> merged(const Run& run, std::size_t index, bool at_later_tick) {
    Run shorter = run;
    const auto first = line_at(shorter, index);
    const auto second =
        std::find_if(first + 1, shorter.lines.end(), [&](const auto& line) { return same_control(line, *first); });
    if (second == shorter.lines.end()) return {};
    ScriptLine both = *first;
    if (first->verb == Verb::press && second->verb == Verb::release) {
        both.verb = Verb::tap;
    } else if (first->verb == Verb::pointer_down) {
        both.verb = Verb::click;
    } else if (first->verb == Verb::type && second->verb == Verb::type) {
        both.text += second->text;
    } else if (first->verb == Verb::wheel) {
        both.value += second->value;
    } else if (first->verb == Verb::axis && !at_later_tick) {
        both.value = second->value;
    } else if (first->verb == Verb::tap && second->verb == Verb::tap && !at_later_tick) {
        both.verb = Verb::press;
    } else {
        return {};
    }
    both.tick = (at_later_tick ? second : first)->tick;
    *(at_later_tick ? second : first) = both;
    shorter.lines.erase(at_later_tick ? first : second);
    return shorter;
}

std::optional<Run> moved_sooner(const Run& run, std::size_t index, std::size_t to) {
    const Lines& lines = run.lines;
    if (to >= index || (to > 0 && lines[to - 1].tick == lines[to].tick)) return {};
    if (same_control(lines[index - 1], lines[index])) return {};

    Run other = *shifted(run, to, 1);
    other.lines[index].tick = lines[to].tick;
    std::rotate(line_at(other, to), line_at(other, index), line_at(other, index + 1));
    return other;
}

std::optional<Run> plainer(const Run& run, std::size_t index, std::size_t form) {
    Run plain = run;
    ScriptLine& line = plain.lines[index];
    const Vec2 whole{std::round(line.value.x), std::round(line.value.y)};
    if (line.verb == Verb::axis && form < 3) {
        line.value = std::array{whole, Vec2{whole.x, 0}, Vec2{0, whole.y}}[form];
    } else if (line.verb >= Verb::pointer && line.verb <= Verb::pointer_up && form == 0) {
        line.value = {10 * std::round(line.value.x / 10), 10 * std::round(line.value.y / 10)};
    } else if (line.verb == Verb::type && form < 2) {
        line.text = half_of(line.text, form == 0);
    } else if ((line.verb == Verb::press || line.verb == Verb::pointer_down) && form == 1) {
        line.verb = line.verb == Verb::press ? Verb::tap : Verb::click;
    } else if (form == 3) {
        line.player = 0;
    }
    return line != run.lines[index] ? std::optional(plain) : std::nullopt;
}

}  // namespace rondo::detail::hunt
