#pragma once

#include <optional>
#include <vector>

#include <rondo/run/seams.hpp>

namespace rondo::detail {

/// The one loop that steps a world: for a game, a test, a replay, a seek or a check.
///
/// A tick is confirmed once its input is final. It may first be predicted, which is to run it ahead on a guess. The
/// runner then keeps the confirmed world apart, and if a guess proves wrong, goes back to that and predicts again.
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

    /// Confirms the next tick.
    [[nodiscard]] Expected<> tick();
    /// Confirms ticks up to this one, or as far as it can.
    [[nodiscard]] Expected<> run_to(std::uint64_t last);
    /// Runs the world on show one tick further ahead.
    void predict();
    /// Goes back to the confirmed world, and predicts as many ticks again, with the source's guesses of now.
    void roll_back();

    /// Tells the watchers that someone else has loaded, edited or turned back the confirmed world.
    void note_jump();
    /// Ends the run for every watcher, and gives the first verdict that is an error.
    [[nodiscard]] Expected<> finish();

private:
    [[nodiscard]] Expected<> confirm(World& world, const InputFrame& input);
    [[nodiscard]] Expected<bool> take_jumps(World& world);
    void run_ahead();

    World& shown_;
    InputSource& input_;
    std::vector<Watcher*> watchers_;
    RequestSink* requests_;

    std::optional<World> confirmed_;  // while `shown_` is ahead
    std::vector<InputFrame> guesses_;
    InputFrame last_input_;  // that was confirmed
};

}  // namespace rondo::detail
