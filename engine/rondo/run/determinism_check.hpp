#pragma once

#include <rondo/replay/recording.hpp>

namespace rondo::detail {

/// Finds what a game keeps or reads outside its state. Each error names the first tick and field.
class DeterminismCheck {
public:
    /// Copies the game, and saves and loads it.
    [[nodiscard]] Expected<> before_tick(const Simulation& game);
    /// Steps those two as the game was stepped, and compares. A NaN is an error too: its bits differ between machines.
    [[nodiscard]] Expected<> after_tick(const Simulation& game, const InputFrame& input, std::uint64_t hash);

    /// Fails if a tick has done what differs between runs or machines. It costs nothing, so `Sim` asks after each tick.
    /// A library in an `Unmanaged` may do such things of its own, so a game that holds one is not held to this.
    [[nodiscard]] static Expected<> find_hazard(const Simulation& game);

    /// Plays a whole run again. That finds what is the same for three steps in a row: a slow clock, or a static that
    /// the first `load` sets. It is also all that can be done for a game that holds something `Unmanaged`.
    [[nodiscard]] static Expected<> run_again(const Recording& recording, const Simulation& game);

private:
    std::optional<Simulation> copy_;
    std::optional<Simulation> reloaded_;
    bool hazard_told_ = false;
};

}  // namespace rondo::detail
