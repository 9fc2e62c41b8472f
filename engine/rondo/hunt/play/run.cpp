#include <algorithm>

#include <rondo/hunt/play/run.hpp>
#include <rondo/platform/files.hpp>

namespace rondo::detail::hunt {
namespace {

Verb control_of(Verb verb) {
    if (verb <= Verb::tap) return Verb::press;
    if (verb >= Verb::pointer && verb <= Verb::pointer_up) return Verb::pointer;
    return verb == Verb::erase ? Verb::type : verb;
}

}  // namespace

void Run::end_at(std::uint64_t tick) {
    last_tick = tick;
    lines.erase(std::ranges::upper_bound(lines, tick, {}, &ScriptLine::tick), lines.end());
}

std::string script_text(const Run& run) {
    std::string text;
    const auto add = [&](const ScriptLine& line) { text += line.to_text() + '\n'; };
    if (run.start.save == 0 && run.start.seed != 0) add({.verb = Verb::seed, .number = run.start.seed});
    for (const ScriptLine& line : run.lines) add(line);
    if (run.last_tick > (run.lines.empty() ? run.start.tick : run.lines.back().tick) + ticks_after_script)
        add({.tick = run.last_tick, .verb = Verb::wait});
    return text;
}

Expected<Run> read_run(const std::string& path, const ActionMap& actions, Start start) {
    const auto script = platform::read_file(path, InputScript::max_size).and_then([&](const Bytes& file) {
        return InputScript::parse(file, path, actions);
    });
    if (!script) return fail(script.error());
    start.seed = script->seed().value_or(start.seed);
    Run run{.start = start, .last_tick = start.tick};
    for (ScriptLine line : script->lines()) {
        if (line.verb == Verb::seed) continue;
        line.tick = run.last_tick = std::max(line.tick, start.tick + 1);
        if (line.verb != Verb::wait) run.lines.push_back(std::move(line));
    }
    return run;
}

void pack_line(const ScriptLine& line, ByteWriter& packed) {
    packed.put_varint(line.tick);
    packed.put(static_cast<std::uint8_t>(std::to_underlying(line.verb) * max_players + line.player));
    if (line.has_value()) packed.put(line.value);
    packed.put_varint(line.number);
    packed.put_text(line.text);
}

void unpack_lines(ByteView packed, Lines& lines) {
    for (ByteReader reader(packed); reader.remaining() > 0;) {
        ScriptLine& line = lines.emplace_back();
        line.tick = reader.get_varint();
        const int both = reader.get<std::uint8_t>();
        line.verb = static_cast<Verb>(both / max_players);
        line.player = both % max_players;
        if (line.has_value()) line.value = reader.get<Vec2>();
        line.number = reader.get_varint();
        line.text = reader.get_text();
    }
}

void PackedRun::assign(const Run& run) {
    start = run.start;
    last_tick = run.last_tick;
    size = 0;
    for (const ScriptLine& line : run.lines) add(line);
}

void PackedRun::add(const ScriptLine& line) {
    ByteWriter packed;
    packed.reserve_more(32);
    pack_line(line, packed);
    if (packed.size() > lines.size() - size) return;
    std::ranges::copy(packed.view(), lines.data() + size);
    size += packed.size();
}

Run PackedRun::unpack() const {
    Run run{.start = start, .last_tick = last_tick};
    unpack_lines(bytes(), run.lines);
    return run;
}

bool same_control(const ScriptLine& a, const ScriptLine& b) {
    return a.player == b.player && control_of(a.verb) == control_of(b.verb) &&
           (a.verb > Verb::axis || a.text == b.text);
}

bool Held::follow(const ScriptLine& line) {
    if (line.verb > Verb::pointer_up || line.verb == Verb::pointer) return true;
    const bool holds = line.verb == Verb::press || line.verb == Verb::pointer_down ||
                       (line.verb == Verb::axis && line.value != Vec2{});
    const ScriptLine* before = find(line);
    const bool moves = line.verb == Verb::tap || line.verb > Verb::axis;
    const bool changes = moves || (before != nullptr ? !holds || before->value != line.value : holds);
    if (before != nullptr) lines_.erase(lines_.begin() + (before - lines_.data()));
    if (holds) lines_.push_back(line);
    return changes;
}

const ScriptLine* Held::find(const ScriptLine& like) const {
    const auto found = std::ranges::find_if(lines_, [&](const ScriptLine& held) { return same_control(held, like); });
    return found != lines_.end() ? &*found : nullptr;
}

ScriptLine Held::letting_go(ScriptLine held, std::uint64_t tick) {
    held.tick = tick;
    if (held.verb == Verb::axis) held.value = {};
    if (held.verb == Verb::press) held.verb = Verb::release;
    if (held.verb == Verb::pointer_down) held.verb = Verb::pointer_up;
    return held;
}

}  // namespace rondo::detail::hunt
