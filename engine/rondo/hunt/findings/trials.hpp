#pragma once

#include <functional>

#include <rondo/hunt/findings/fault.hpp>
#include <rondo/platform/sandbox/fork.hpp>

namespace rondo::detail::hunt {

/// A run that ends in a fault.
struct FailingRun {
    Run run;
    Fault fault;
};

/// Plays runs in child processes, each forked from one that has never run the game, to see whether they fail.
class Trials {
public:
    /// The last ticks of a run that are drawn or run on twins, if its fault needs that.
    static constexpr std::uint64_t close_ticks = 16;

    /// Borrows both.
    Trials(const Target& target, Diagnoser& diagnoser) : target_(target), diagnoser_(diagnoser) {}

    /// While this says so, each trial ends at once and finds nothing.
    std::function<bool()> gives_up = [] { return false; };

    /// Plays a run, and gives it up to the first such fault. It is checked closely after the tick `closely_from`.
    [[nodiscard]] std::optional<FailingRun> check(const Run& run, const Suspicion& suspicion,
                                                  std::uint64_t closely_from);

    /// Makes the variant of a run that has a number, or nothing.
    using Variant = std::function<std::optional<Run>(std::size_t number)>;
    /// Tries the variants from `next` up to `end` until one has the same fault, and leaves `next` at that. Those that
    /// pass share a process, and the ticks before they part from `known`.
    [[nodiscard]] std::optional<FailingRun> first_failing(const FailingRun& known, const Variant& variant,
                                                          std::size_t& next, std::size_t end);

    /// Runs anything in a child. The fault that it returns, or dies of, is of the run in the witness.
    using Body = std::function<std::optional<Symptom>(Witness& witness)>;
    [[nodiscard]] std::optional<FailingRun> in_child(const Body& body, bool brief);
    /// The last child's `Witness::attempt`.
    [[nodiscard]] std::size_t last_attempt() const { return shared_->witness.attempt; }

private:
    struct Shared {
        Witness witness;
        Symptom symptom;
        bool returned;
    };

    const Target& target_;
    Diagnoser& diagnoser_;
    platform::SharedArray<Shared> shared_;
};

}  // namespace rondo::detail::hunt
