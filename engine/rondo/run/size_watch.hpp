#pragma once

#include <rondo/run/seams.hpp>

namespace rondo::detail {

/// Ends a run whose state has grown too large to be saved, and names the field.
class SizeWatch final : public Watcher {
public:
    Expected<> after_tick(const ConfirmedTick& tick) override;

    /// The most bytes that a snapshot of one scene or shared value must copy.
    [[nodiscard]] std::size_t largest_copy() const { return largest_copy_; }

private:
    std::uint64_t debt_ = 0;  // values that it has looked at ahead of its share
    std::size_t largest_copy_ = 0;
};

}  // namespace rondo::detail
