#pragma once

#include "arena/look.hpp"

namespace arena {

/// The kit's lobby, in Arena's style. In a match it also takes the place of the pause menu, and the game goes on.
struct Online {
    static constexpr bool local = true;
    static constexpr bool overlay = true;
    /// The host's word that the game shall begin.
    struct Result {};

    bool at_title = true;
    OnlineLobby lobby{};

    void load(Tick& t) { update(t); }
    void update(Tick& t);
    void draw(Canvas& c) const;
};

/// Whether this is a match. If so, it opens the lobby for each player who has pressed `pause`, at their own seat.
bool opens_lobbies(Tick& t);

}  // namespace arena
