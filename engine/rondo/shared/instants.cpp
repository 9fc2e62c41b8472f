#include <algorithm>

#include <rondo/shared/instants.hpp>
#include <rondo/state/document/change_each.hpp>

namespace rondo::detail {

bool holds_instant(const Type& type) { return std::ranges::contains(type.reachable(), &type_of<Instant>()); }

void change_instants(const Type& type, void* value, Callback<Instant&> change) {
    if (holds_instant(type)) change_held_instants(type, value, change);
}

void change_held_instants(const Type& type, void* value, Callback<Instant&> change) {
    change_each<Instant>(type, value, [&](Instant& instant) {
        if (instant.is_set()) change(instant);
    });
}

void postpone(Instant& instant, Duration later) {
    instant.time.flicks = static_cast<std::int64_t>(static_cast<std::uint64_t>(instant.time.flicks) +
                                                    static_cast<std::uint64_t>(later.flicks));
}

Instant rebased(Instant instant, const Clocks& from, Instant to) {
    if (instant.clock != Clock::game && instant.scene != from.scene) return to;
    postpone(to, instant.time);
    postpone(to, Duration{} - from.now(instant.clock).time);
    return to;
}

}  // namespace rondo::detail
