#pragma once

#include <array>
#include <vector>

#include <rondo/sim.hpp>

namespace lantern {

using namespace rondo;

/// The maps of the three levels, in order.
inline constexpr std::array<AssetId, 3> levels{"maps/wood", "maps/cave", "maps/tower"};

/// How much of Gran's fire the lantern holds.
enum class Flame { none, half, whole };

/// What the player has done so far. It is `t.shared`, so it outlives each scene, and no rewind touches it.
struct Journey {
    Flame flame = Flame::none;
    std::vector<MapLink> lamps;      ///< Those that are lit. The last is the checkpoint.
    std::vector<MapLink> fireflies;  ///< Those that have been caught.
    Duration played;                 ///< In the levels.
    Duration turned_back;            ///< By the lantern.
    bool shelved = false;            ///< It is in its slot, and the player has left it for the title.
};

/// The slot that "Continue" goes on from.
inline constexpr const char* journey_slot = "journey";

}  // namespace lantern
