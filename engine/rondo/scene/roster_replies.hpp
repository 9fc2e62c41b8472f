#pragma once

#include <rondo/frame/input/input.hpp>

namespace rondo::detail {

/// Adds the replies that say who has joined, left or become the host since the roster was `before`.
void add_roster_replies(InputFrame& input, const MatchRoster& before);

}  // namespace rondo::detail
