#pragma once

#include "lantern/level.hpp"

namespace lantern {

/// The fireflies caught, the lantern's reserve of time, and whatever the player should be told just now.
void draw_hud(Canvas& c, const Level& level);

}  // namespace lantern
