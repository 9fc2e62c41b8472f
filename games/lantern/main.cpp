#include <rondo/rondo.hpp>

#include "lantern/controls.hpp"
#include "lantern/ending.hpp"
#include "lantern/house.hpp"
#include "lantern/level.hpp"
#include "lantern/look.hpp"
#include "lantern/menus.hpp"

using namespace lantern;

int main(int argc, char** argv) {
    const RunOptions options{.title = "Lantern",
                             .id = "Lantern",
                             .size = design_size,
                             .scale_mode = whole_pixels,
                             .background = ink,
                             .actions = actions(),
                             .touch = touch_controls(),
                             .shows_touch = is_on_foot,
                             .recording = {.keyframe_ticks = 6000}};  // each holds the lantern's 15 s of history
    return run<Title, Options, Guide, Level, House, Dialogue, Pause, Ending>(argc, argv, options);
}
