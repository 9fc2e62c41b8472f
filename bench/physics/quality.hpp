#pragma once

#include <span>

#include "contender.hpp"

namespace bench {

/// How right a world is, in pixels and seconds. It is measured from the poses alone, by code that no engine shares.
struct Quality {
    double drift = 0;          ///< The mean distance of a piece from where it started.
    double overlap = 0;        ///< The mean depth of the pairs that overlap.
    double total_overlap = 0;  ///< The sum of their depths, for each piece.
    double worst_overlap = 0;
    double joint_error = 0;  ///< The mean distance between a pin's two ends.
    double worst_joint_error = 0;
    double speed = 0;   ///< The mean.
    double energy = 0;  ///< Of motion in straight lines.
};

[[nodiscard]] Quality measure(const Scene& scene, std::span<const Pose> poses);

}  // namespace bench
