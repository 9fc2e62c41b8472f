#include <algorithm>

#include <rondo/run/size_watch.hpp>
#include <rondo/world/stored_game.hpp>

namespace rondo::detail {

// Most states are measured on each tick. One with very many lists or texts is measured at least once in 60.
Expected<> SizeWatch::after_tick(const ConfirmedTick& tick) {
    constexpr std::uint64_t visits_a_tick = 200;
    debt_ -= std::min(debt_, visits_a_tick);
    if (debt_ > 0) return {};
    const Expected<FlatSize> size = measure_game(tick.world.state());
    if (!size) {
        return fail("at tick {}, {}, so the game could not be saved; keep less there", tick.world.ticks(),
                    size.error().message);
    }
    debt_ = std::min(size->visits, 60 * visits_a_tick);
    largest_copy_ = static_cast<std::size_t>(size->copied);
    return {};
}

}  // namespace rondo::detail
