#include <cstdio>
#include <set>

#include <rondo/hunt/findings/findings.hpp>
#include <rondo/hunt/given_runs.hpp>
#include <rondo/hunt/play_script.hpp>

namespace rondo::detail::hunt {

Expected<int> play_script(Target& target, const HuntOptions& options) {
    constexpr std::uint64_t close_ticks = ticks_after_script + 600;
    const Expected<Run> script = read_given_script(options.play, target, target.game.seed.value_or(0));
    if (!script) return fail(script.error());
    Diagnoser diagnoser(options.project);
    Trials trials(target, diagnoser);
    std::set<std::string> faults;
    bool has_hung = false;

    // Says whether it has found what it looked for. Each would meet a hang again, and wait it out.
    const auto check = [&](const Suspicion& suspicion) {
        Run run = *script;
        if (!suspicion.comes_at_end()) run.last_tick += ticks_after_script;
        const std::optional<FailingRun> failing =
            has_hung ? std::nullopt
                     : trials.check(run, suspicion, run.last_tick - std::min(run.last_tick, close_ticks));
        if (!failing) return false;
        const FaultKind kind = failing->fault.suspicion.kind;
        has_hung = kind == FaultKind::hang;
        if (kind != FaultKind::reached && faults.insert(failing->fault.identity).second)
            std::fputs((describe(failing->fault) + '\n').c_str(), stderr);
        return kind == suspicion.kind;
    };
    const bool reached = target.goal && check({FaultKind::reached});
    for (int count = 0; std::cmp_less(count, Findings::most_of_a_kind); ++count) {
        if (!check({.kind = FaultKind::warning, .phase = Phase::draw, .passed_over = count})) break;
    }
    for (const FaultKind kind : {FaultKind::nondeterminism, FaultKind::nan, FaultKind::growth}) check({kind});
    check({FaultKind::warning, Phase::close});
    if (!check({FaultKind::hidden_state, Phase::tick, true}))
        check({FaultKind::hidden_state, Phase::tick, true, std::string(Suspicion::between_runs)});

    if (target.goal) log_line("{}: {} {}", options.play, reached ? "reaches" : "does not reach", options.reach);
    if (faults.empty()) log_line("{}: plays with no fault", options.play);
    return faults.empty() && reached == target.goal.has_value() ? 0 : 1;
}

}  // namespace rondo::detail::hunt
