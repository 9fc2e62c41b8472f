#pragma once

#include <rondo/run/seams.hpp>

namespace rondo::detail {

/// Fails once a tick has made a call that differs between runs or machines. It costs nothing, so every `Sim` has one.
/// A library in an `Unmanaged` may make such calls of its own, so a game that holds one is not held to this.
class HazardWatch final : public Watcher {
public:
    /// With `warns`, such a game is warned instead.
    explicit HazardWatch(bool warns) : warns_(warns) {}

    Expected<> after_tick(const ConfirmedTick& tick) override {
        const World& world = tick.world;
        if (!world.hazard()) return {};
        if (world.why_unmanaged().empty())
            return fail("not deterministic at tick {}: the game {}", world.ticks(), world.hazard().describe());
        if (std::exchange(warns_, false))
            log_line("warning: by tick {}, the game or a library in it {}", world.ticks(), world.hazard().describe());
        return {};
    }

private:
    bool warns_;
};

}  // namespace rondo::detail
