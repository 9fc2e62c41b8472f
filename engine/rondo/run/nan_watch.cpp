#include <rondo/run/nan_watch.hpp>
#include <rondo/world/stored_game.hpp>

namespace rondo::detail {
namespace {

constexpr std::uint64_t nan_interval = 600;  // ticks

}  // namespace

Expected<> NanWatch::after_tick(const ConfirmedTick& tick) {
    const World& world = tick.world;
    if (const auto path = strict_ ? find_nan(world.state()) : std::nullopt)
        return fail("at tick {}, {} is NaN; look for 0 / 0, or the square root of a negative number", world.ticks(),
                    *path);
    if (world.ticks() % nan_interval == 0) warn(world);
    return {};
}

Expected<> NanWatch::finish(const World& world) {
    warn(world);
    return {};
}

void NanWatch::warn(const World& world) {
    const auto path = strict_ || warned_ ? std::nullopt : find_nan(world.state());
    if (!path) return;
    log_line("warning: at tick {}, {} is NaN; --check-determinism finds where that began", world.ticks(), *path);
    warned_ = true;
}

}  // namespace rondo::detail
