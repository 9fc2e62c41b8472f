#pragma once

#include <rondo/physics/collision/colliders.hpp>

namespace rondo {

/// How `move_and_slide` treats what it meets. Up is -y.
struct SlideOptions {
    float max_slope = 50_deg;  ///< The steepest floor, in radians; anything steeper is a wall.
    bool drop = false;         ///< Falls through one-way platforms in this tick.
    bool top_down = false;     ///< Seen from above: everything is a wall, and nothing is ridden.
};

/// What a move ended against. It is a plain value: keep it in a field to decide the next tick's jump.
struct SlideResult {
    bool on_floor = false;    ///< It stands on something.
    bool on_wall = false;     ///< It pushed against a wall, or was pushed by one.
    bool on_ceiling = false;  ///< It struck something above it.
    bool crushed = false;     ///< It is inside something, and found no way out.
    Vec2 floor_normal{};
    Vec2 wall_normal{};
    Vec2 floor_vel{};  ///< The speed of the platform that carried it, to add to a jump.
    BodyId floor{};    ///< These name things in the `Colliders`; each is unset while its flag is.
    BodyId wall{};
    BodyId ceiling{};
};

/// Moves a character by its `vel` for one tick, along whatever is in its way, and takes from `vel` what was stopped.
///
/// It keeps its horizontal speed on slopes, stays on the floor going down them, and does not slip when it stands. It
/// rides and is pushed by bodies that have moved earlier in this tick. It pushes nothing, and passes through sensors.
/// Add gravity to `vel` yourself: `move_and_slide(t, hero, {tiles, platforms})`.
SlideResult move_and_slide(const Step& step, Body& body, const Colliders& solids, const SlideOptions& options = {});

}  // namespace rondo
