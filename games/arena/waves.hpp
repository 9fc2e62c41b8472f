#pragma once

#include "arena/records.hpp"

namespace arena {

/// The wave that is being fought.
struct Waves {
    int number = 0;              ///< From 1.
    std::vector<Squad> waiting;  ///< Those still to come, the next one first.
    int size = 0;                ///< How many enemies it has in all.
    float toughness = 1;         ///< Multiplies their hit points.
    Duration gap{};
    Timer next_squad;
    Timer patience;
    bool cleared = false;

    /// Goes on to the next wave.
    void advance(Tick& t, Mode mode, int players);
    /// The squad that should come in now, if any. A player who clears the floor is not kept waiting.
    [[nodiscard]] std::optional<Squad> take_squad(Tick& t, int enemies_alive);
    /// How many enemies are still to come.
    [[nodiscard]] int to_come() const;
    /// Whether the last squad came long ago. Then every enemy hunts the ships, so that no wave drags on.
    [[nodiscard]] bool overdue(const Clocks& now) const { return waiting.empty() && patience.done(now); }
};

/// The row of the table for a wave. Past its end, all but the first level's waves come round again.
[[nodiscard]] const Wave& wave_row(const Campaign& campaign, int number);

/// The map in which a wave is fought.
[[nodiscard]] AssetId level_for(const Campaign& campaign, int number);

}  // namespace arena
