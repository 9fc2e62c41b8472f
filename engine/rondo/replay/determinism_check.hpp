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

    /// Plays a whole run again. That finds what is the same for three steps in a row: a slow clock, or a static that
    /// the first `load` sets. It is also all that can be done for a game that holds something `Unmanaged`.
    [[nodiscard]] static Expected<> run_again(const Recording& recording, const Simulation& game);

private:
    std::optional<Simulation> copy_;
    std::optional<Simulation> reloaded_;
};

}  // namespace rondo::detail
