#pragma once

#include <rondo/hunt/play/target.hpp>
#include <rondo/run/twin_check.hpp>

// The faults that a game lives through, and so that have to be looked for.
namespace rondo::detail::hunt {

/// A tick that takes this much CPU time has hung.
inline constexpr double hang_seconds = 2;

/// Visits the warnings since the last call, such as of a missing asset, and any call that is not deterministic.
void each_warning(const Playthrough& play, Phase phase, Callback<const Symptom&> visit);
[[nodiscard]] std::optional<Symptom> find_nan_in(const Playthrough& play);
/// From the error of a `TwinCheck`, of `compare_twin` or of a load.
[[nodiscard]] Symptom twin_symptom(std::uint64_t tick, const Error& error);

/// How far `Condition::distance` puts a game from the target's goal. A scene that is fading out still counts.
[[nodiscard]] double distance_to_goal(const Target& target, const Simulation& game, std::vector<StateValue>& room);

/// Lets the game run on, with the controls as they are, for as long as some container keeps growing. One that does
/// so for `ticks` is a fault. If `only` is not empty, it is the one field to watch.
[[nodiscard]] std::optional<Symptom> find_growth(const Target& target, Playthrough& play, std::uint64_t ticks,
                                                 std::string_view only = {});
inline constexpr std::uint64_t ticks_of_growth = 18'000;

/// The fault that a `Checker` looks for.
struct Suspicion {
    /// The subject of hidden state that shows only when one process plays a run several times.
    static constexpr std::string_view between_runs = "between runs";

    FaultKind kind = FaultKind::none;  ///< With none, it looks for all.
    Phase phase = Phase::tick;
    bool twinned = false;
    std::string subject{};  ///< Empty for any.
    bool brief = false;     ///< Whether to take a few seconds of growth, or a short hang, for the real thing.

    /// Whether it shows only once the run is over.
    [[nodiscard]] bool comes_at_end() const {
        return kind == FaultKind::growth || phase == Phase::close || subject == between_runs;
    }
};

/// Plays a game tick by tick, and finds the first at which a fault shows. A fatal one ends the process.
class Checker {
public:
    /// Borrows all three.
    Checker(const Target& target, const Suspicion& suspicion, Witness& witness)
        : target_(target), suspicion_(suspicion), witness_(witness) {}

    /// Runs one tick. It is drawn, or run on twins, only if it is checked `closely`.
    [[nodiscard]] std::optional<Symptom> tick(Playthrough& play, std::span<const ScriptLine>& lines, bool closely);
    /// Makes the checks that come after a run's last tick, and leaves the game of no further use.
    [[nodiscard]] std::optional<Symptom> finish(Playthrough& play);
    /// Plays the rest of a run, and checks it closely after the tick `closely_from`.
    [[nodiscard]] std::optional<Symptom> play_out(Playthrough& play, const Run& run, std::uint64_t closely_from);

private:
    [[nodiscard]] bool seeks(FaultKind kind) const {
        return suspicion_.kind == FaultKind::none || suspicion_.kind == kind;
    }
    [[nodiscard]] std::optional<Symptom> if_sought(std::optional<Symptom> symptom) const;
    [[nodiscard]] std::optional<Symptom> first_warning(const Playthrough& play, Phase phase) const;
    [[nodiscard]] std::optional<Symptom> compare_runs(const Run& run) const;

    const Target& target_;
    const Suspicion& suspicion_;
    Witness& witness_;
    TwinCheck twins_;
    DrawList list_;
    std::vector<StateValue> values_;
};

}  // namespace rondo::detail::hunt
