#pragma once

#include <rondo/hunt/hunt_options.hpp>
#include <rondo/hunt/play/target.hpp>

namespace rondo::detail::hunt {

/// `--play`: plays one script once for each check, prints each fault, and gives the exit status.
[[nodiscard]] Expected<int> play_script(Target& target, const HuntOptions& options);

}  // namespace rondo::detail::hunt
