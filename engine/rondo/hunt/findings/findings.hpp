#pragma once

#include <deque>
#include <set>

#include <rondo/hunt/findings/finding.hpp>
#include <rondo/hunt/search/search.hpp>

namespace rondo::detail::hunt {

/// A hunt's findings. Each is written as soon as it is seen. It is then shrunk in a child process, one at a time.
class Findings {
public:
    /// So that a game with no art yet still has its crashes kept.
    static constexpr std::size_t most_of_a_kind = 20;

    /// Borrows both.
    Findings(const Target& target, const HuntOptions& options) : target_(target), options_(options) {}

    /// Plays what a job has seen in a fresh process. If the fault is new, it writes a finding and gives that.
    [[nodiscard]] Expected<const Finding*> add(Sighting sighting);
    /// Adds one that is known to be new.
    [[nodiscard]] Expected<const Finding*> add(FailingRun failing, bool repeats, std::vector<FieldHistory> histories);

    /// Starts to shrink the next, for so many seconds of CPU time at most, if none is being shrunk. True once all have
    /// been.
    bool keep_shrinking(double seconds);
    /// Has all be finished as they are now.
    void hurry() const { *hurried_ = true; }

    [[nodiscard]] const std::deque<Finding>& all() const { return all_; }
    /// How many are yet to be shrunk.
    [[nodiscard]] std::size_t waiting() const { return waiting_.size(); }
    /// How many more faults there were than it keeps.
    [[nodiscard]] std::size_t dropped() const { return dropped_.size(); }
    /// Whether something that a job took for a hang has proved to end.
    [[nodiscard]] bool has_long_ticks() const { return has_long_ticks_; }
    [[nodiscard]] std::size_t faults() const { return all_.size() - (reached() ? 1 : 0); }
    [[nodiscard]] bool reached() const { return count(FaultKind::reached) > 0; }
    [[nodiscard]] Trials& trials() { return trials_; }

private:
    [[nodiscard]] std::size_t count(FaultKind kind) const;
    [[nodiscard]] std::optional<FailingRun> confirm(const Sighting& sighting, Suspicion suspicion);
    void shrink_and_record(Finding& finding, const std::vector<FieldHistory>& histories, double seconds);

    const Target& target_;
    const HuntOptions& options_;
    Diagnoser diagnoser_{options_.project};
    Trials trials_{target_, diagnoser_};
    std::deque<Finding> all_;
    std::deque<std::pair<Finding*, std::vector<FieldHistory>>> waiting_;  // the first is being shrunk
    std::set<std::string> dropped_;
    bool has_long_ticks_ = false;
    std::optional<platform::Fork> shrinker_;
    platform::SharedArray<std::atomic<bool>> hurried_;
};

}  // namespace rondo::detail::hunt
