#include <algorithm>
#include <deque>

#include <rondo/hunt/findings/trail.hpp>

namespace rondo::detail::hunt {
namespace {

// A best-first search, which runs in a child process and ends at the first fault.
class Retracer {
public:
    Retracer(const Target& target, const FailingRun& known, Trail& trail, Witness& witness,
             std::span<const std::size_t> deadly)
        : target_(target), known_(known), trail_(trail), witness_(witness), deadly_(deadly) {
        suspicion_.brief = true;
    }

    std::optional<Symptom> search() {
        const std::size_t most_stops = std::min<std::size_t>(60 + 8 * known_.run.lines.size(), 1200);
        const Stop& first = stops_.emplace_back(target_.begin(known_.run.start, witness_));
        Trail::Spot* spot = trail_.spot_of(first.play);
        if (spot == nullptr || !first.play.can_be_copied()) return {};
        // A line costs a part of what the known run's get done, so that going on is nearly always preferred.
        const double pace = spot->distance / static_cast<double>(known_.run.lines.size());
        line_cost_ = 0.6 * pace + 0.01;
        try_cost_ = 0.5 * std::max(pace, 1.0);
        if (auto symptom = hold(first, *spot, nullptr)) return symptom;

        while (!leads_.empty() && stops_.size() < most_stops) {
            const auto best = std::ranges::min_element(
                leads_, {}, [&](const Lead& lead) { return lead.cost + try_cost_ * lead.spot->tries; });
            const Lead lead = std::move(*best);
            leads_.erase(best);
            lead.spot->tries += 1;
            Stop& stop = stops_.emplace_back(*lead.from);
            if (lead.line) stop.lines.push_back(*lead.line);
            stop.play.run_to(lead.tick, stop.lines);
            std::ignore = trail_.spot_of(stop.play);
            for (const ScriptLine& line : trail_.next_lines(stop.play, *lead.spot)) {
                if (auto symptom = hold(stop, *lead.spot, &line)) return symptom;
            }
        }
        return {};
    }

private:
    struct Stop {
        Playthrough play;
        Lines lines{};
    };
    // A state that a line has led to, and that the search may go on from.
    struct Lead {
        const Stop* from;
        std::optional<ScriptLine> line;
        std::uint64_t tick;
        Trail::Spot* spot;
        double cost;
    };
    struct Stay {
        Trail::Spot* spot;
        std::uint64_t first;
        std::uint64_t last;
    };

    // Plays one line, and then waits for as long as that brings the end nearer.
    std::optional<Symptom> hold(const Stop& stop, const Trail::Spot& from, const ScriptLine* line) {
        constexpr std::uint64_t patience = 70;
        if (std::ranges::contains(deadly_, ++witness_.attempt)) return {};
        const std::span<const ScriptLine> one(line, line != nullptr ? 1 : 0);
        witness_.run.assign({known_.run.start, stop.lines});
        if (line != nullptr) witness_.run.add(*line);

        Playthrough play = stop.play;
        Checker checker(target_, suspicion_, witness_);
        std::span<const ScriptLine> due = one;
        std::vector<Stay> stays;
        int nearest = from.distance;
        for (std::uint64_t end = play.ticks() + from.stay + patience; play.ticks() < end && !play.finished();) {
            const bool has_just_come =
                play.ticks() < (stays.empty() ? stop.play.ticks() : stays.back().first) + 2 * Trials::close_ticks;
            if (auto symptom = checker.tick(play, due, nearest <= 1 && has_just_come)) return symptom;
            Trail::Spot* spot = trail_.spot_of(play);
            if (spot == nullptr) continue;
            if (stays.empty() || stays.back().spot != spot || stays.back().last + 1 != play.ticks())
                stays.push_back({spot, play.ticks(), 0});
            stays.back().last = play.ticks();
            if (spot->distance < nearest) end = play.ticks() + spot->stay + patience;
            nearest = std::min(nearest, spot->distance);
        }
        if (suspicion_.comes_at_end() && nearest == 0) {
            if (auto symptom = checker.finish(play, witness_.run.unpack().lines)) return symptom;
        }
        if (stop.lines.size() + one.size() + 2 <= known_.run.lines.size()) add_leads(stop, line, stays);
        return {};
    }

    // Where in a cell the next line comes may matter, as at a turning.
    void add_leads(const Stop& stop, const ScriptLine* line, std::vector<Stay>& stays) {
        constexpr std::size_t most_stays = 4;
        std::ranges::stable_sort(stays, {}, [](const Stay& stay) { return stay.spot->distance; });
        const auto lines = static_cast<double>(stop.lines.size() + (line != nullptr ? 1 : 0));
        for (const auto& [spot, first, last] : std::span(stays).first(std::min(stays.size(), most_stays))) {
            const std::uint64_t length = last - first;
            std::vector<std::uint64_t> delays{std::min(length / 2, std::uint64_t{8}), length, 0,
                                              std::min(length, spot->stay), rng_.bits() % (length + 1)};
            if (line == nullptr && first == stop.play.ticks() + 1)
                leads_.push_back({&stop, {}, first - 1, spot, spot->distance - 0.01});
            for (auto delay = delays.begin(); delay != delays.end(); ++delay) {
                if (std::find(delays.begin(), delay, *delay) != delay) continue;
                const double doubt = 0.002 * static_cast<double>(delay - delays.begin()) + 0.003 * rng_.unit();
                leads_.push_back({&stop, line != nullptr ? std::optional(*line) : std::nullopt, first + *delay, spot,
                                  spot->distance + line_cost_ * lines + doubt});
            }
        }
    }

    const Target& target_;
    const FailingRun& known_;
    Trail& trail_;
    Witness& witness_;
    std::span<const std::size_t> deadly_;  // attempts that have led to another fault
    Suspicion suspicion_ = known_.fault.suspicion;
    double line_cost_ = 0;  // in cells, as is the next
    double try_cost_ = 0;
    Rng rng_;
    std::deque<Stop> stops_;
    std::vector<Lead> leads_;
};

}  // namespace

std::optional<FailingRun> retrace(const Target& target, Trials& trials, const FailingRun& known,
                                  std::vector<FieldHistory> histories, Likeness likeness) {
    constexpr std::size_t most_deaths = 40;
    const Suspicion& suspicion = known.fault.suspicion;
    if (known.run.lines.size() < 2 || suspicion.subject == Suspicion::between_runs) return {};
    const bool tick_ends = !is_fatal(suspicion.kind) || suspicion.phase != Phase::tick;
    // A tick that warns, or that trips a static, would not do so again.
    const bool is_repeatable = suspicion.kind != FaultKind::warning && !suspicion.twinned;
    const std::uint64_t last_tick =
        known.run.last_tick - (tick_ends && (is_repeatable || suspicion.phase != Phase::tick) ? 0 : 1);

    for (std::vector<std::size_t> deadly; deadly.size() < most_deaths; deadly.push_back(trials.last_attempt())) {
        std::optional<FailingRun> failing = trials.in_child(
            [&](Witness& witness) {
                witness.attempt = 0;
                Trail trail(target, histories, likeness, known.run, last_tick, witness);
                return Retracer(target, known, trail, witness, deadly).search();
            },
            suspicion.kind == FaultKind::hang);
        if (!failing || trials.last_attempt() == 0) break;
        if (failing->fault.identity == known.fault.identity) return failing;
    }
    return {};
}

}  // namespace rondo::detail::hunt
