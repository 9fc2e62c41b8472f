#include <algorithm>
#include <chrono>

#include <rondo/hunt/findings/findings.hpp>
#include <rondo/hunt/findings/shrink.hpp>

namespace rondo::detail::hunt {

std::size_t Findings::count(FaultKind kind) const {
    return static_cast<std::size_t>(
        std::ranges::count_if(all_, [&](const Finding& one) { return one.failing.fault.suspicion.kind == kind; }));
}

// A job sees a NaN or a difference some ticks late, when it may have spread to other fields.
std::optional<FailingRun> Findings::confirm(const Sighting& sighting, Suspicion suspicion) {
    const bool is_difference = suspicion.twinned && !is_fatal(suspicion.kind);
    if (is_difference || suspicion.kind == FaultKind::nan) suspicion.subject.clear();
    std::optional<FailingRun> failing = trials_.check(sighting.run, suspicion, sighting.suspect_from);
    if (failing || !is_difference) return failing;
    return trials_.check(sighting.run,
                         {FaultKind::hidden_state, Phase::tick, true, std::string(Suspicion::between_runs)}, 0);
}

Expected<const Finding*> Findings::add(Sighting sighting) {
    Fault seen = diagnoser_.diagnose(sighting.symptom);
    const FaultKind kind = seen.suspicion.kind;
    const auto earlier = [&](const Fault& fault) {
        return std::ranges::find(all_, fault.identity, [](const Finding& one) { return one.failing.fault.identity; });
    };
    if (earlier(seen) != all_.end() && earlier(seen)->repeats) return nullptr;
    if (earlier(seen) == all_.end() && count(kind) >= most_of_a_kind) {
        dropped_.insert(seen.identity);
        return nullptr;
    }
    if (std::optional<FailingRun> failing = confirm(sighting, seen.suspicion)) {
        const auto known = earlier(failing->fault);
        if (known == all_.end()) return add(*std::move(failing), true, std::move(sighting.histories));
        if (std::exchange(known->repeats, true)) return nullptr;
        known->failing = *std::move(failing);
        waiting_.emplace_back(&*known, std::move(sighting.histories));
        return nullptr;
    }
    // A long tick, or a job that was large by its snapshots, is no fault. Nor is one more sign of known hidden state.
    has_long_ticks_ |= kind == FaultKind::hang;
    const bool is_explained = count(FaultKind::hidden_state) + count(FaultKind::nondeterminism) > 0;
    if (kind == FaultKind::hang || kind == FaultKind::memory || kind == FaultKind::reached ||
        (is_explained && !is_fatal(kind)) || earlier(seen) != all_.end())
        return nullptr;
    return add({std::move(sighting.run), std::move(seen)}, false, {});
}

Expected<const Finding*> Findings::add(FailingRun failing, bool repeats, std::vector<FieldHistory> histories) {
    const auto is_taken = [&](const std::string& folder) {
        return std::ranges::contains(all_, folder, &Finding::folder) || holds_another_fault(folder, failing.fault);
    };
    const std::string name = options_.output + '/' + failing.fault.name();
    std::string folder = name + '/';
    for (int number = 2; is_taken(folder); ++number) folder = format_text("{}-{}/", name, number);
    Finding& finding = all_.emplace_back(std::move(failing), folder, repeats);
    waiting_.emplace_back(&finding, std::move(histories));
    return finding.write(target_, options_).transform([&] { return &std::as_const(finding); });
}

bool Findings::keep_shrinking(double seconds) {
    if (shrinker_ && shrinker_->wait(0)) {
        shrinker_.reset();
        waiting_.pop_front();
    }
    if (!shrinker_ && waiting() > 0)
        shrinker_ = platform::Fork::start([&] { shrink_and_record(*waiting_[0].first, waiting_[0].second, seconds); });
    return waiting() == 0;
}

void Findings::shrink_and_record(Finding& finding, const std::vector<FieldHistory>& histories, double seconds) {
    if (finding.repeats && !histories.empty()) {
        // The limit is on CPU time, so that a busy machine gets as far. A trial's is not known until it is over.
        const auto deadline = std::chrono::steady_clock::now() + std::chrono::duration<double>(3 * seconds);
        Trials trials(target_, diagnoser_);
        trials.gives_up = [&] {
            return *hurried_ || platform::family_cpu_seconds() > seconds || std::chrono::steady_clock::now() > deadline;
        };
        const FailingRun shrunk = shrink(target_, trials, finding.failing, histories);
        const bool was_cut_short = trials.gives_up();

        const std::uint64_t last_tick = shrunk.run.last_tick;
        trials.gives_up = [] { return false; };
        std::optional<FailingRun> checked =
            trials.check(shrunk.run, shrunk.fault.suspicion, last_tick - std::min(last_tick, Trials::close_ticks));
        if (checked && checked->fault.identity == finding.failing.fault.identity) {
            finding.first_lines = finding.failing.run.lines.size();
            finding.failing = *std::move(checked);
        }
        if (was_cut_short) finding.notes = "\nThe shrinking was cut short, so there may be a shorter script.\n";
    }
    if (!finding.write(target_, options_)) return;
    finding.record(target_);
    std::ignore = finding.write(target_, options_);
}

}  // namespace rondo::detail::hunt
