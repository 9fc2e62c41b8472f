#pragma once

#include <rondo/hunt/hunt_options.hpp>
#include <rondo/hunt/play/hunted_game.hpp>

namespace rondo::detail::hunt {

/// Does what `rondo hunt` was asked to, and gives the exit status. This process only supervises, and never runs the
/// game.
[[nodiscard]] int hunt(const HuntedGame& game, HuntOptions options);

}  // namespace rondo::detail::hunt
