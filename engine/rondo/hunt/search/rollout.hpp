#pragma once

#include <rondo/hunt/search/cell_finder.hpp>
#include <rondo/hunt/search/random_player.hpp>
#include <rondo/hunt/search/search.hpp>
#include <rondo/hunt/search/snapshots.hpp>

namespace rondo::detail::hunt {

/// Plays on from a state of the archive's: keeps the new states that it passes, and reports the faults.
///
/// Drawing and the checks for hidden state cost many ticks. They are made whenever new code has run, and otherwise
/// as often as the ticks have paid for them. No choice depends on a clock, so that a search can be repeated.
class Rollouts {
public:
    /// What a run has found.
    struct Yield {
        NodeId last_news = 0;    ///< The last state with a new cell, other than of the kind `whole`; or 0.
        NodeId last_tie = 0;     ///< Likewise, of the kind `tie`.
        bool whole = true;       ///< False if it ended early, with the game or at a fault.
        std::uint64_t hash = 0;  ///< Of the code that ran and the game at its end, if it had given lines.
    };

    /// Borrows all of these.
    Rollouts(Search& search, Round& round, std::size_t job, RandomPlayer& player, Rng& rng);

    /// Returns to a state.
    void go_to(NodeId node);
    /// Goes on from there with these lines and then the player's; or with these alone, up to a tick.
    Yield play_at_random(Lines first = {});
    Yield play(Lines lines, std::uint64_t last_tick);

    /// Draws the game for the player to point at.
    void show_screen();

    [[nodiscard]] const Playthrough& game() const { return *play_; }
    [[nodiscard]] CellFinder& cells() { return finder_; }
    /// Ticks that it has run for any reason.
    [[nodiscard]] std::uint64_t work() const { return work_; }

    /// Tells the supervisor of a fault in the run that the job's state describes.
    void report(const Symptom& symptom);
    /// For a spare that takes over, whose search must not depend on when it was forked.
    void forget() {
        player_.forget();
        code_.forget_texts();
    }
    /// For a process that is about to die.
    void note_last_counts() { code_.pass_over(); }

private:
    Yield run(std::uint64_t last_tick, bool then_at_random);
    [[nodiscard]] bool tick(std::span<const ScriptLine> lines);
    void look();
    [[nodiscard]] Run run_so_far() const;
    void note_scenes();
    void add_guides();
    void keep_cells();
    void draw();
    void report_warnings(Phase phase);
    void report_nan();
    void check_afterwards();
    /// Whether the game passes; and whether a container was large enough to be watched, which uses the game up.
    [[nodiscard]] bool check_twin();
    [[nodiscard]] bool check_growth();
    void measure();

    Search& search_;
    Round& round_;
    const Target& target_ = search_.target;
    JobState& job_;
    RandomPlayer& player_;
    Rng& rng_;
    Snapshots snapshots_;
    CodeWatch code_;
    CellFinder finder_{target_.table, search_.histories.all(), round_.records.all()};
    std::optional<Playthrough> play_;
    DrawList screen_;
    std::vector<StateValue> values_;
    std::uint64_t work_ = 0;

    // Of the run.
    NodeId origin_ = 0;
    Lines lines_;
    std::vector<Cell> cells_;  // since the last look
    Yield yield_;
    std::uint64_t last_copy_ = 0;
    std::optional<std::uint64_t> new_code_;  // the tick in which some last ran
    bool quiet_ = true;
    bool compares_all_ = false;
    bool has_typed_ = false;
};

}  // namespace rondo::detail::hunt
