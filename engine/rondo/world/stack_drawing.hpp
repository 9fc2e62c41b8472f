#pragma once

#include <rondo/scene/scene_type.hpp>

namespace rondo::detail {

/// The moment that a frame shows.
struct FrameMoment {
    Duration time;       ///< The game's clock at the end of the last tick.
    Duration last_tick;  ///< How long that was; zero before the first.
    float alpha;         ///< How far through it.
};

/// What a frame shows of one scene.
struct ShownScene {
    const StackEntry& entry;
    Blend blend;
};

/// A scene that was turned back shows the tick that it lost, in reverse.
[[nodiscard]] ShownScene shown_scene(const StackEntry& on_stack, const FrameMoment& moment);

/// Draws the scenes that can be seen, and any transition. Local scenes have the world beneath them.
void draw_scenes(const GameState& state, const CanvasContext& context, const FrameMoment& moment);

}  // namespace rondo::detail
