#include <algorithm>
#include <chrono>

#include <rondo/hunt/findings/findings.hpp>
#include <rondo/hunt/findings/shrink.hpp>

namespace rondo::detail::hunt {

bool Findings::has(FaultKind kind) const {
    return std::ranges::any_of(all_, [&](const Finding& one) { return one.failing.fault.suspicion.kind == kind; });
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
    if (identities_.contains(seen.identity) || (all_.size() >= most && kind != FaultKind::reached)) return nullptr;
    if (std::optional<FailingRun> failing = confirm(sighting, seen.suspicion)) {
        identities_.insert(seen.identity == failing->fault.identity ? "" : seen.identity);
        if (identities_.contains(failing->fault.identity)) return nullptr;
        return add(*std::move(failing), true, std::move(sighting.histories));
    }
    // A long tick, or a job that was large by its snapshots, is no fault. Nor is one more sign of known hidden state.
    const bool is_explained = has(FaultKind::hidden_state) || has(FaultKind::nondeterminism);
    if (kind == FaultKind::hang || kind == FaultKind::memory || kind == FaultKind::reached ||
        (is_explained && !is_fatal(kind)))
        return nullptr;
    return add({std::move(sighting.run), std::move(seen)}, false, {});
}

Expected<const Finding*> Findings::add(FailingRun failing, bool repeats, std::vector<FieldHistory> histories) {
    identities_.insert(failing.fault.identity);
    const std::string name = options_.output + '/' + failing.fault.name();
    std::string folder = name + '/';
    for (int count = 2; std::ranges::contains(all_, folder, &Finding::folder); ++count)
        folder = format_text("{}-{}/", name, count);
    const Finding& finding = all_.emplace_back(std::move(failing), folder, repeats);
    histories_.push_back(std::move(histories));
    return finding.write(target_, options_).transform([&] { return &finding; });
}

bool Findings::keep_shrinking(double seconds) {
    if (shrinker_ && shrinker_->wait(0)) {
        shrinker_.reset();
        ++next_;
    }
    if (!shrinker_ && waiting() > 0) shrinker_ = platform::Fork::start([&] { shrink_and_record(next_, seconds); });
    return waiting() == 0;
}

void Findings::shrink_and_record(std::size_t index, double seconds) {
    Finding& finding = all_[index];
    if (finding.repeats && !histories_[index].empty()) {
        const auto deadline = std::chrono::steady_clock::now() + std::chrono::duration<double>(seconds);
        Trials trials(target_, diagnoser_);
        trials.gives_up = [&] { return *hurried_ || std::chrono::steady_clock::now() > deadline; };
        const FailingRun shrunk = shrink(target_, trials, finding.failing, histories_[index]);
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
