#pragma once

#include <optional>
#include <span>
#include <vector>

#include <rondo/run/seams.hpp>

namespace rondo::detail {

/// The one loop that steps a world: for a game, a test, a replay, a seek or a check.
///
/// A tick is confirmed once its input is final. It may first be predicted, which is to run it ahead on a guess. The
/// runner then keeps the confirmed world apart, and if a guess proves wrong, goes back to that and predicts again.
/// If it is told which guesses are as good as certain, it keeps a third world after those, and goes back only that far.
class Runner {
public:
    /// Borrows all of these. `shown` is the world to draw. With no sink, requests go nowhere.
    Runner(World& shown, InputSource& input, std::vector<Watcher*> watchers = {}, RequestSink* requests = nullptr);

    /// The world as of the last confirmed tick. It is the one on show, unless that has run ahead.
    [[nodiscard]] const World& confirmed() const { return confirmed_ ? *confirmed_ : shown_; }
    /// How many ticks the world on show is ahead of that.
    [[nodiscard]] int ticks_ahead() const { return static_cast<int>(guesses_.size()); }
    /// Whether there is a tick to confirm.
    [[nodiscard]] bool can_tick() const { return !confirmed().finished() && input_.has_input(confirmed()); }

    /// How many ticks it has run, on any of its worlds.
    [[nodiscard]] std::uint64_t steps() const { return steps_; }

    /// Confirms the next tick.
    [[nodiscard]] Expected<> tick();
    /// Likewise, but leaves what was wrongly guessed on show until `revise`, so that many ticks cost one rollback.
    [[nodiscard]] Expected<> confirm_next();
    /// Confirms ticks up to this one, or as far as it can.
    [[nodiscard]] Expected<> run_to(std::uint64_t last);
    /// Runs the world on show one tick further ahead.
    void predict();
    /// Goes back to the confirmed world, and predicts as many ticks again, with the source's guesses of now.
    void roll_back();
    /// Takes better guesses for the ticks that it is ahead by, of which the first `sure` should not change again. It
    /// runs again whatever they put wrong, and says how many ticks that was.
    int revise(std::span<const InputFrame> guesses, int sure);
    /// Shows the confirmed world again.
    void drop_guesses();
    /// The confirmed world, to put another state of the same tick in. Call `note_jump` then.
    [[nodiscard]] World& edit_confirmed() { return confirmed_ ? *confirmed_ : shown_; }

    /// Tells the watchers that someone else has loaded, edited or turned back the confirmed world.
    void note_jump();
    /// Ends the run for every watcher, and gives the first verdict that is an error.
    [[nodiscard]] Expected<> finish();

private:
    [[nodiscard]] Expected<> confirm(World& world, const InputFrame& input);
    [[nodiscard]] Expected<bool> take_jumps(World& world);
    void step(World& world, const InputFrame& input, bool again);
    void run_ahead(bool again);

    World& shown_;
    InputSource& input_;
    std::vector<Watcher*> watchers_;
    RequestSink* requests_;

    std::optional<World> confirmed_;  // while `shown_` is ahead
    std::vector<InputFrame> guesses_;
    bool astray_ = false;  // whether the guessed ticks follow from another world than the confirmed one
    std::optional<World> settled_;
    std::size_t settled_ahead_ = 0;  // how many of the guesses `settled_` has run; at 0 it is out of date
    std::uint64_t steps_ = 0;
    InputFrame last_input_;  // that was confirmed
};

}  // namespace rondo::detail
