#pragma once

#include <thread>

#include <rondo/replay/second_run_check.hpp>
#include <rondo/run/hazard_watch.hpp>
#include <rondo/run/twin_check.hpp>

namespace rondo::detail {

/// All the watchers of `--check-determinism`. One finding is enough, so there is no second run after one.
class DeterminismCheck final : public Watcher {
public:
    /// Borrows the run's recording.
    explicit DeterminismCheck(const Recording& recording) : second_run_(recording) {}

    Expected<> before_tick(const World& world, const InputFrame& input) override {
        passed_ = false;
        return twins_.before_tick(world, input);
    }
    Expected<> after_tick(const ConfirmedTick& tick) override {
        return hazards_.after_tick(tick).and_then([&] { return twins_.after_tick(tick); }).transform([&] {
            passed_ = true;
        });
    }
    Expected<> finish(const World& world) override {
        if (!passed_) return {};
        std::this_thread::sleep_for(
            std::chrono::seconds(1));  // so that even a clock of whole seconds reads differently
        return second_run_.finish(world);
    }

private:
    HazardWatch hazards_{true};
    TwinCheck twins_;
    SecondRunCheck second_run_;
    bool passed_ = true;
};

}  // namespace rondo::detail
