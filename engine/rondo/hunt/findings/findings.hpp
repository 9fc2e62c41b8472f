#pragma once

#include <deque>
#include <set>

#include <rondo/hunt/findings/finding.hpp>
#include <rondo/hunt/search/search.hpp>

namespace rondo::detail::hunt {

/// A hunt's findings. Each is written as soon as it is seen. It is then shrunk in a child process, one at a time.
class Findings {
public:
    /// The most that one hunt keeps.
    static constexpr std::size_t most = 40;

    /// Borrows both.
    Findings(const Target& target, const HuntOptions& options) : target_(target), options_(options) {}

    /// Plays what a job has seen in a fresh process. If the fault is new, it writes a finding and gives that.
    [[nodiscard]] Expected<const Finding*> add(Sighting sighting);
    /// Adds one that is known to be new.
    [[nodiscard]] Expected<const Finding*> add(FailingRun failing, bool repeats, std::vector<FieldHistory> histories);

    /// Starts to shrink the next, for at most so long, if none is being shrunk. True once all have been.
    bool keep_shrinking(double seconds);
    /// Has all be finished as they are now.
    void hurry() const { *hurried_ = true; }

    [[nodiscard]] const std::deque<Finding>& all() const { return all_; }
    /// How many are yet to be shrunk.
    [[nodiscard]] std::size_t waiting() const { return all_.size() - next_; }
    [[nodiscard]] std::size_t faults() const { return all_.size() - (reached() ? 1 : 0); }
    [[nodiscard]] bool reached() const { return has(FaultKind::reached); }
    [[nodiscard]] Trials& trials() { return trials_; }

private:
    [[nodiscard]] bool has(FaultKind kind) const;
    [[nodiscard]] std::optional<FailingRun> confirm(const Sighting& sighting, Suspicion suspicion);
    void shrink_and_record(std::size_t index, double seconds);

    const Target& target_;
    const HuntOptions& options_;
    Diagnoser diagnoser_{options_.project};
    Trials trials_{target_, diagnoser_};
    std::set<std::string> identities_;
    std::deque<Finding> all_;
    std::deque<std::vector<FieldHistory>> histories_;  // for each
    std::size_t next_ = 0;
    std::optional<platform::Fork> shrinker_;
    platform::SharedArray<std::atomic<bool>> hurried_;
};

}  // namespace rondo::detail::hunt
