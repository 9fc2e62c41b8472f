#pragma once

#include <rondo/run/seams.hpp>

namespace rondo::detail {

/// Looks for a NaN in the world. Its bits differ between machines, and it is nearly always a bug.
class NanWatch final : public Watcher {
public:
    /// A strict one looks after each tick, and fails. Any other looks now and then, and warns once.
    explicit NanWatch(bool strict) : strict_(strict) {}

    Expected<> after_tick(const ConfirmedTick& tick) override;
    Expected<> finish(const World& world) override;

private:
    void warn(const World& world);

    bool strict_;
    bool warned_ = false;
};

}  // namespace rondo::detail
