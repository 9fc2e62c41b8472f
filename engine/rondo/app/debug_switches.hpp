#pragma once

namespace rondo::detail {

/// Ways to make a game run worse on purpose, to see what the fixed step and the blend do for it.
struct DebugSwitches {
    bool lag_spike = false;  ///< One frame in each second takes 150 ms longer.
    bool no_blend = false;   ///< Each frame shows the last tick as it is.
};

}  // namespace rondo::detail
