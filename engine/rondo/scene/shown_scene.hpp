#pragma once

#include <rondo/scene/simulation.hpp>

namespace rondo::detail {

/// What a frame shows of one scene.
struct ShownScene {
    const SceneSlot& slot;
    Blend blend;
};

/// That, `alpha` of the way through the last tick. A scene that was turned back shows the tick that it lost, in
/// reverse.
[[nodiscard]] ShownScene shown_scene(const Simulation& game, const SceneSlot& on_stack, float alpha);

}  // namespace rondo::detail
