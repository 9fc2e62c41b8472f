#include <algorithm>
#include <bit>

#include <rondo/frame/draw/sprite_table.hpp>

namespace rondo::detail {

void SpriteTable::index() {
    slots.assign(std::bit_ceil(hashes.size() * 4), {});
    const std::uint64_t mask = slots.size() - 1;
    for (std::uint32_t row = 1; row < hashes.size(); ++row) {
        // Cuckoo hashing: the newcomer takes its place, and whoever was there goes to its other one.
        Slot moving{hashes[row], row};
        std::uint64_t place = moving.hash & mask;
        for (int turn = 0; turn < 32 && moving.hash != 0; ++turn) {
            std::swap(moving, slots[static_cast<std::size_t>(place)]);
            place = place == (moving.hash & mask) ? (moving.hash >> 32) & mask : moving.hash & mask;
        }
    }
}

std::uint32_t SpriteTable::find(std::uint64_t hash) const {
    const auto found = std::ranges::lower_bound(hashes, hash);
    return found != hashes.end() && *found == hash ? static_cast<std::uint32_t>(found - hashes.begin()) : placeholder;
}

}  // namespace rondo::detail
