#pragma once

#include <rondo/run/seams.hpp>

namespace rondo::detail {

/// Finds what a game keeps or reads outside its state: runs each tick on a copy too, and on a save that it has loaded.
/// A game that holds something `Unmanaged` has neither.
class TwinCheck final : public Watcher, private InputSource {
public:
    Expected<> before_tick(const World& world, const InputFrame& input) override;
    Expected<> after_tick(const ConfirmedTick& tick) override;

private:
    Expected<InputFrame> next_input(const World& /*twin*/) override { return input_; }
    [[nodiscard]] Expected<> follow(const ConfirmedTick& tick, World& twin, std::string_view what,
                                    std::string_view remedy);

    std::optional<World> copy_;
    std::optional<World> reloaded_;
    InputFrame input_;
};

}  // namespace rondo::detail
