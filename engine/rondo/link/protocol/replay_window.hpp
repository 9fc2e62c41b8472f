#pragma once

#include <bitset>
#include <cstdint>

namespace rondo::detail::wire {

/// Tells a packet that is merely out of order from one that has come before. Counts begin at 1.
class ReplayWindow {
public:
    static constexpr std::size_t size = 1024;

    /// Whether the count is new, and recent enough to know that. Call it only for a packet that has proved genuine.
    [[nodiscard]] bool accept(std::uint64_t count) {
        if (count > newest_) {
            seen_ <<= count - newest_ < size ? static_cast<std::size_t>(count - newest_) : size;
            newest_ = count;
        }
        if (newest_ - count >= size) return false;
        const auto age = static_cast<std::size_t>(newest_ - count);
        const bool fresh = !seen_[age];
        seen_[age] = true;
        return fresh;
    }

    [[nodiscard]] std::uint64_t newest() const { return newest_; }

private:
    std::uint64_t newest_ = 0;
    std::bitset<size> seen_{1};
};

}  // namespace rondo::detail::wire
