#pragma once

#include <rondo/draw/painter.hpp>
#include <rondo/platform/touch_mapper.hpp>

namespace rondo::detail {

/// Draws the on-screen sticks and buttons above the game, while the touch screen is in use.
void draw_touch_overlay(DrawList& list, const Art& art, const platform::TouchMapper& touch);

}  // namespace rondo::detail
