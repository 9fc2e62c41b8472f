#include <algorithm>

#include <rondo/base/failure.hpp>
#include <rondo/hunt/findings/trials.hpp>

namespace rondo::detail::hunt {
namespace {

// The last tick after which two runs from one start are still the same.
std::uint64_t last_common_tick(const Run& a, const Run& b) {
    const auto [one, other] = std::ranges::mismatch(a.lines, b.lines);
    std::uint64_t first = std::min(a.last_tick, b.last_tick);
    if (one != a.lines.end()) first = std::min(first, one->tick);
    if (other != b.lines.end()) first = std::min(first, other->tick);
    return std::max(first, a.start.tick + 1) - 1;
}

}  // namespace

std::optional<FailingRun> Trials::in_child(const Body& body, bool brief) {
    if (gives_up()) return {};
    Witness& witness = shared_->witness;
    witness.death = {};
    witness.twinned = shared_->returned = false;
    platform::Fork child = platform::Fork::start(
        [&] {
            std::ignore = take_recent_log();
            platform::trap_faults({.death = &witness.death,
                                   .pulse = &witness.pulse,
                                   .supervisor = target_.supervisor,
                                   .hang_seconds = brief ? hang_seconds / 50 : hang_seconds,
                                   .most_memory = target_.job_memory});
            shared_->symptom = body(witness).value_or(Symptom());
            shared_->returned = true;
        },
        platform::Fork::Output::kept);
    while (!child.wait(20)) {
        if (!gives_up()) continue;
        child.kill();
        return {};
    }
    const Symptom symptom = shared_->returned ? shared_->symptom : witness.take_symptom();
    if (symptom.kind == FaultKind::none) return {};
    FailingRun failing{witness.run.unpack(), diagnoser_.diagnose(symptom, child.output())};
    failing.run.end_at(symptom.tick);
    return failing;
}

std::optional<FailingRun> Trials::check(const Run& run, const Suspicion& suspicion, std::uint64_t closely_from) {
    return in_child(
        [&](Witness& witness) {
            witness.run.assign(run);
            Playthrough play = target_.begin(run.start, witness);
            return Checker(target_, suspicion, witness).play_out(play, run, closely_from);
        },
        false);
}

std::optional<FailingRun> Trials::first_failing(const FailingRun& known, const Variant& variant, std::size_t& next,
                                                std::size_t end) {
    Suspicion suspicion = known.fault.suspicion;
    suspicion.brief = true;
    const bool is_costly = suspicion.twinned || suspicion.phase == Phase::draw;
    // A variant may take a little longer to fail.
    const std::uint64_t slack = suspicion.comes_at_end() ? 0 : is_costly ? 16 : 120;

    std::size_t batch_end = end;
    const Body body = [&](Witness& witness) -> std::optional<Symptom> {
        std::optional<Playthrough> common;
        for (witness.attempt = next; witness.attempt < batch_end; ++witness.attempt) {
            std::optional<Run> run = variant(witness.attempt);
            if (!run) continue;
            const std::uint64_t closely_from = run->last_tick - std::min(run->last_tick, close_ticks);
            std::uint64_t parting = run->start == known.run.start ? last_common_tick(*run, known.run) : 0;
            if (is_costly) parting = std::min(parting, closely_from);
            run->last_tick += slack;
            witness.run.assign(*run);
            if (!common || common->ticks() > parting || !common->can_be_copied())
                common.emplace(target_.begin(run->start, witness));
            common->run_to(parting, run->lines);
            Playthrough play = common->can_be_copied() && parting > 0 ? *common : *std::exchange(common, {});
            if (auto symptom = Checker(target_, suspicion, witness).play_out(play, *run, closely_from)) return symptom;
        }
        return {};
    };
    for (; next < end && !gives_up(); ++next) {
        const std::size_t first = next;
        batch_end = suspicion.subject == Suspicion::between_runs ? next + 1 : end;
        if (batch_end == next + 1 && !variant(next)) continue;
        std::optional<FailingRun> failing = in_child(body, suspicion.kind == FaultKind::hang);
        next = failing ? last_attempt() : batch_end - 1;
        // The variants before it may have changed a static.
        if (failing && suspicion.twinned && next > first) {
            batch_end = next + 1;
            failing = in_child(body, false);
        }
        if (failing && failing->fault.identity == known.fault.identity) return failing;
    }
    return {};
}

}  // namespace rondo::detail::hunt
