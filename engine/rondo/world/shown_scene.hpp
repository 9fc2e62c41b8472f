#pragma once

#include <rondo/world/simulation.hpp>

namespace rondo::detail {

/// What a frame shows of one scene.
struct ShownScene {
    const StackEntry& slot;
    Blend blend;
};

/// That, `alpha` of the way through the last tick. A scene that was turned back shows the tick that it lost, in
/// reverse.
[[nodiscard]] ShownScene shown_scene(const Simulation& game, const StackEntry& on_stack, float alpha);

}  // namespace rondo::detail
