#include <rondo/run/runner.hpp>
#include <rondo/run/twin_check.hpp>
#include <rondo/run/world_difference.hpp>

namespace rondo::detail {

Expected<> TwinCheck::before_tick(const World& world, const InputFrame& input) {
    if (!world.why_unmanaged().empty()) {
        copy_.reset();
        return {};
    }
    input_ = input;
    copy_ = world;
    reloaded_ = world.blank();
    const auto loaded = world.store().and_then([&](const Blob& stored) { return reloaded_->restore(stored.bytes()); });
    if (!loaded)
        return fail("the game cannot be saved and loaded at tick {}: {}", world.ticks(), loaded.error().message);
    return {};
}

Expected<> TwinCheck::after_tick(const ConfirmedTick& tick) {
    if (!copy_) return {};
    return follow(tick, *copy_, "a copy of it", hidden_state_remedy).and_then([&] {
        return follow(tick, *reloaded_, "a reloaded save of it",
                      "look for a field that a reflect() leaves out, or a static");
    });
}

Expected<> TwinCheck::follow(const ConfirmedTick& tick, World& twin, std::string_view what, std::string_view remedy) {
    return Runner(twin, *this).tick().and_then([&] { return compare_twin(tick, twin, what, remedy); });
}

}  // namespace rondo::detail
