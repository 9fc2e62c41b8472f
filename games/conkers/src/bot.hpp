#pragma once

#include "brawl.hpp"

namespace conkers {

/// The chance in each tick that a bot looks again. Until it does, its hands stay as they are.
[[nodiscard]] float alertness(Skill skill);

/// What a bot does next. It has a person's stick and button, and no more speed or reach.
[[nodiscard]] Controls decide(const Brawl& brawl, const Balloon& me, const Colliders& scenery, Rng& rng);

}  // namespace conkers
