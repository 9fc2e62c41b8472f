#pragma once

#include <utility>

namespace rondo {
class Canvas;
class Tick;
}  // namespace rondo

namespace rondo::detail {

/// The `Tick` or the `Canvas` of the hook that this thread is in. It is for `MenuPanel`'s areas, which are asked for
/// with only a view, and must be the same in a game that has just been loaded as in the one that was saved.
class RunningHook {
public:
    explicit RunningHook(const Tick& t) : tick(&t), outer_(std::exchange(innermost(), this)) {}
    explicit RunningHook(const Canvas& c) : canvas(&c), outer_(std::exchange(innermost(), this)) {}
    RunningHook(const RunningHook&) = delete;
    RunningHook& operator=(const RunningHook&) = delete;
    ~RunningHook() { innermost() = outer_; }

    /// Null outside any hook.
    [[nodiscard]] static const RunningHook*& innermost();

    const Tick* const tick = nullptr;
    const Canvas* const canvas = nullptr;

private:
    const RunningHook* outer_;
};

}  // namespace rondo::detail
