#include <algorithm>
#include <ranges>

#include <rondo/base/failure.hpp>
#include <rondo/base/text.hpp>
#include <rondo/hunt/play/awkward_texts.hpp>
#include <rondo/hunt/play/checks.hpp>
#include <rondo/run/world_difference.hpp>
#include <rondo/state/document/nan_search.hpp>
#include <rondo/world/stored_game.hpp>

namespace rondo::detail::hunt {
namespace {

// Up to the mark, or all of it.
std::string_view before(std::string_view text, std::string_view mark) { return text.substr(0, text.find(mark)); }

// From behind the mark, or all of it.
std::string_view behind(std::string_view text, std::string_view mark) {
    return text.contains(mark) ? text.substr(text.find(mark) + mark.size()) : text;
}

// Which element it is in makes no other fault.
std::string without_indices(std::string_view path) {
    std::string plain;
    for (; path.contains('['); path = behind(path.substr(path.find('[') + 1), "]"))
        plain.append(before(path, "[")) += "[]";
    return plain.append(path);
}

// Each stretch is as long as all before it, and must see nearly half the growth a tick that the last did.
std::optional<Symptom> watch_growth(const Target& target, Playthrough& play, std::uint64_t ticks, std::string_view only,
                                    Callback<std::uint64_t> run_to, std::string_view how) {
    constexpr std::uint64_t first_stretch = 600;
    struct Grower {
        std::size_t field;
        double first_size;
        double size;
        double rate = 0;
    };
    const std::vector<FieldTable::Field>& fields = target.table.fields();
    Readings now;
    target.table.read(play.game(), now);
    std::vector<Grower> growers;
    for (std::size_t field = 0; field < fields.size(); ++field) {
        // What lies in a list grows with that, and the list, which comes first, is then the fault.
        const std::string& path = fields[field].path;
        if (fields[field].kind == FieldTable::Field::Kind::size &&
            (only.empty() || path == only || only.starts_with(path + "[]")))
            growers.push_back({field, now.fields[field].x, now.fields[field].x});
    }

    const std::uint64_t start = play.ticks();
    const auto memory = [&] { return measure_game(play.world().state()).value_or({.memory = UINT64_MAX / 2}).memory; };
    const std::uint64_t first_memory = memory();
    for (std::uint64_t stretch = first_stretch;; stretch = play.ticks() - start) {
        const std::uint64_t goal = play.ticks() + stretch;
        run_to(goal);
        if (play.ticks() < goal) return {};
        target.table.read(play.game(), now);
        for (Grower& one : growers) {
            const double rate = (now.fields[one.field].x - one.size) / static_cast<double>(stretch);
            one.size = now.fields[one.field].x;
            one.rate = rate >= 0.4 * one.rate ? rate : 0;
        }
        std::erase_if(growers, [](const Grower& one) { return one.rate <= 0; });
        if (growers.empty()) return {};

        const Grower& one = growers.front();
        const std::uint64_t passed = play.ticks() - start;
        const bool is_huge = memory() > first_memory + (32 << 20) || play.game().depth() > 500;
        // A small one may only be on its way to a limit, as the text in a field is.
        const bool is_in_doubt = ticks == ticks_of_growth && one.size < 1024 && passed < 16 * ticks;
        if ((passed < ticks || is_in_doubt) && (!is_huge || passed == first_stretch)) continue;
        const std::string& path = fields[one.field].path;
        return Symptom::of(FaultKind::growth, start, path,
                           format_text("{} grows without end: from {} to {} in {} ticks, {}", path, one.first_size,
                                       one.size, passed, how));
    }
}

// No game has a font for all that a player can type, so the lack of one for the hunt's own typing is no fault.
bool lacks_typed_character(std::string_view warning) {
    if (!warning.starts_with("no font has")) return false;
    for (std::string_view text : awkward_texts) {
        while (!text.empty()) {
            const std::uint32_t code = take_code_point(text);
            if (code > 0x7F && warning.contains(format_text("U+{:04X};", code))) return true;
        }
    }
    return false;
}

}  // namespace

void each_warning(const Playthrough& play, Phase phase, Callback<const Symptom&> visit) {
    const auto tell = [&](FaultKind kind, std::string_view subject, std::string_view message) {
        Symptom symptom = Symptom::of(kind, play.ticks(), subject, message);
        symptom.phase = kind == FaultKind::warning ? phase : Phase::tick;
        visit(symptom);
    };
    const std::string log = take_recent_log();
    for (const auto part : std::views::split(log, '\n')) {
        const std::string_view line(part);
        if (line.starts_with("warning: so are ") || (!line.starts_with("warning: ") && !line.starts_with("error: ")))
            continue;
        const std::string_view words = behind(line, ": ");
        if (lacks_typed_character(words)) continue;
        // A player may have typed a slot's name.
        tell(FaultKind::warning,
             without_numbers(before(words.starts_with("slot '") ? behind(words, "': ") : words, ";")), line);
    }
    if (const Hazard& hazard = play.world().hazard(); hazard && play.can_be_copied()) {
        const std::string words = hazard.describe();
        tell(FaultKind::nondeterminism, hazard.line != 0 ? words : before(words, ","),
             "not deterministic: the game " + words);
    }
}

std::optional<Symptom> find_nan_in(const Playthrough& play) {
    std::optional<std::string> path = find_nan(play.world().state());
    for (const StackEntry& entry : SimulationParts::local(play.game()).state().stack) {
        if (!path) path = find_nan(entry.scene.type(), entry.scene.get(), entry.scene.type().name);
    }
    if (!path) return {};
    return Symptom::of(FaultKind::nan, play.ticks(), without_indices(*path),
                       *path + " is NaN; look for 0 / 0, or the square root of a negative number");
}

Symptom twin_symptom(std::uint64_t tick, const Error& error) {
    const std::string_view words = error.message;
    const bool differs = words.contains(" differ: ");
    Symptom symptom = Symptom::of(
        differs && !words.contains("save of it") ? FaultKind::hidden_state : FaultKind::bad_save, tick,
        differs ? without_indices(before(behind(words, " differ: "), ": ")) : without_numbers(behind(words, ": ")),
        differs ? behind(words, ": ") : words);
    symptom.twinned = true;
    return symptom;
}

double distance_to_goal(const Target& target, const Simulation& game, std::vector<StateValue>& room) {
    target.types.list(game, room);
    for (const StackEntry& entry : SimulationParts::world(game).state().leaving)
        room.push_back({&entry.scene.type(), entry.scene.get(), &entry.record});
    return target.goal->distance(room);
}

std::optional<Symptom> find_growth(const Target& target, Playthrough& play, std::span<const ScriptLine> lines,
                                   Witness& witness, std::uint64_t ticks, std::string_view only) {
    constexpr std::uint64_t repeated_ticks = 120;
    constexpr std::uint64_t pause = 10;
    std::optional<Playthrough> again = play.can_be_copied() && !lines.empty() ? std::optional(play) : std::nullopt;
    const auto idle = [&](std::uint64_t last) { play.run_to(last); };
    if (auto growth = watch_growth(target, play, ticks, only, idle, "with no change of the controls"); growth || !again)
        return growth;

    const auto last_lines = lines_after(lines.back().tick - std::min(lines.back().tick, repeated_ticks), lines);
    Lines lap(last_lines.begin(), last_lines.end());
    const auto begin_lap_at = [&](std::uint64_t tick) {
        const std::uint64_t shift = tick - lap.front().tick;
        for (ScriptLine& line : lap) {
            line.tick += shift;
            witness.run.add(line);
        }
    };
    begin_lap_at(again->ticks() + pause);
    const auto repeat = [&](std::uint64_t last) {
        for (; lap.back().tick <= last; begin_lap_at(lap.back().tick + pause)) again->run_to(lap.back().tick, lap);
        again->run_to(last, lap);
    };
    return watch_growth(target, *again, ticks, only, repeat,
                        "as the script's last two seconds were played over and over");
}

std::optional<Symptom> Checker::first_warning(const Playthrough& play, Phase phase) {
    std::optional<Symptom> first;
    if (!seeks(FaultKind::warning) && !seeks(FaultKind::nondeterminism)) return first;
    each_warning(play, phase, [&](const Symptom& symptom) {
        const bool is_sought = suspicion_.subject.empty() || symptom.subject.view() == suspicion_.subject;
        if (!first && seeks(symptom.kind) && is_sought && to_pass_over_-- <= 0) first = symptom;
    });
    return first;
}

std::optional<Symptom> Checker::draw(const Playthrough& play) {
    if (suspicion_.phase != Phase::draw) return {};
    play.draw(list_);
    return first_warning(play, Phase::draw);
}

std::optional<Symptom> Checker::tick(Playthrough& play, std::span<const ScriptLine>& lines, bool closely) {
    witness_.twinned = closely && suspicion_.twinned;
    if (const Expected<> ticked = play.tick(lines, witness_.twinned ? &twins_ : nullptr); !ticked)
        return twin_symptom(witness_.tick, ticked.error());
    if (seeks(FaultKind::nan)) return find_nan_in(play);
    if (auto warning = first_warning(play, Phase::tick)) return warning;
    if (seeks(FaultKind::reached) && distance_to_goal(target_, play.game(), values_) == 0)
        return Symptom::of(FaultKind::reached, play.ticks(), "", "the condition holds");
    return closely ? draw(play) : std::nullopt;
}

std::optional<Symptom> Checker::finish(Playthrough& play, std::span<const ScriptLine> lines) {
    witness_.twinned = false;
    if (seeks(FaultKind::growth) && !play.finished())
        return find_growth(target_, play, lines, witness_, suspicion_.brief ? 1200 : ticks_of_growth,
                           suspicion_.subject);
    if (suspicion_.phase != Phase::close) return {};
    play.close();
    return first_warning(play, Phase::close);
}

std::optional<Symptom> Checker::play_out(Playthrough& play, const Run& run, std::uint64_t closely_from) {
    if (suspicion_.subject == Suspicion::between_runs) return compare_runs(run);
    // A frame may be drawn before the first tick.
    if (play.ticks() == run.start.tick && closely_from <= play.ticks()) {
        if (auto symptom = first_warning(play, Phase::tick).or_else([&] { return draw(play); })) return symptom;
    }
    std::span<const ScriptLine> lines = lines_after(play.ticks(), run.lines);
    while (play.ticks() < run.last_tick && !play.finished()) {
        if (auto symptom = tick(play, lines, play.ticks() >= closely_from)) return symptom;
    }
    return finish(play, run.lines);
}

// A static that counts something may matter only once the game has been played for long, or several times.
std::optional<Symptom> Checker::compare_runs(const Run& run) const {
    constexpr std::uint64_t most_runs = 400;
    constexpr std::uint64_t most_ticks = 300'000;
    const auto played = [&] {
        Playthrough play = target_.begin(run.start, witness_);
        play.run_to(run.last_tick, run.lines);
        return play;
    };
    const Playthrough first = played();
    const InputFrame no_input;
    const ConfirmedTick end(first.world(), no_input);
    const std::uint64_t length = first.ticks() - run.start.tick + 1;
    for (std::uint64_t count = 2; count == 2 || (count <= most_runs && count * length <= most_ticks); ++count) {
        const Expected<> same =
            compare_twin(end, played().world(), format_text("run {} of it in one process", count), hidden_state_remedy);
        if (same) continue;
        Symptom symptom = twin_symptom(run.last_tick, same.error());
        symptom.subject.assign(Suspicion::between_runs);
        return symptom;
    }
    return {};
}

}  // namespace rondo::detail::hunt
