#pragma once

#include <algorithm>
#include <cstdint>

namespace rondo::detail::wire {

/// A token bucket: it fills by `Rate` each second, up to `Burst`, and starts full. Times are milliseconds.
template <std::int64_t Rate, std::int64_t Burst>
class Allowance {
public:
    [[nodiscard]] bool has_some(std::int64_t now) {
        thousandths_ = std::min(thousandths_ + Rate * std::clamp<std::int64_t>(now - filled_, 0, 60'000), full);
        filled_ = now;
        return thousandths_ > 0;
    }
    /// It may go a little into debt.
    void spend(std::size_t amount) {
        thousandths_ = std::max(thousandths_ - 1000 * static_cast<std::int64_t>(amount), -full / 4);
    }
    [[nodiscard]] bool take(std::size_t amount, std::int64_t now) {
        if (!has_some(now)) return false;
        spend(amount);
        return true;
    }

private:
    static constexpr std::int64_t full = 1000 * Burst;
    std::int64_t thousandths_ = full;
    std::int64_t filled_ = 0;
};

}  // namespace rondo::detail::wire
