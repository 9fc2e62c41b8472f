#pragma once

#include <rondo/run/runner.hpp>

namespace rondo::detail {

/// Plays a second seat that hears each input too late. On every tick it runs ahead on a guess, goes back some ticks,
/// and runs them again with the true input. It fails, with the fields, unless that brings it to the game's own world.
class RollbackCheck final : public Watcher, private InputSource {
public:
    /// How many ticks it goes back.
    static constexpr int depth = 4;

    Expected<> before_tick(const World& world, const InputFrame& input) override;
    Expected<> after_tick(const ConfirmedTick& tick) override;
    void on_jump(const World& /*world*/) override { runner_.reset(); }

private:
    Expected<InputFrame> next_input(const World& confirmed) override;
    InputFrame guess_input(const World& predicted, const InputFrame& last) override;

    std::optional<World> peer_;
    std::optional<Runner> runner_;
    std::vector<InputFrame> unconfirmed_;  // the true input of the ticks that the peer is ahead by
};

}  // namespace rondo::detail
