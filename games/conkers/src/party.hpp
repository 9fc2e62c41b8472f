#pragma once

#include "balloon.hpp"

namespace conkers {

/// What the lobby has chosen, and the score of the match.
struct Party {
    int size = 4;    ///< Seats from 0 up to this are filled, by bots if need be.
    int people = 1;  ///< On the couch. Online, the roster says who is here.
    Skill skill = Skill::fair;
    int goal = 3;   ///< The rounds that win a match.
    int stage = 0;  ///< From 1, or 0 for all in turn.
    std::array<int, max_players> wins{};
    std::vector<int> deck{};  ///< The stages that are still to come, from the back.

    /// Whether a person has this seat. One whose connection has fallen silent has not, so a bot stands in.
    [[nodiscard]] bool has_person(const MatchRoster& roster, int seat) const {
        return roster.online() ? roster.players.at(seat) == PlayerPresence::here : seat < people;
    }
    /// Those who play the next round.
    [[nodiscard]] std::vector<int> seats(const MatchRoster& roster) const {
        std::vector<int> taken;
        for (int seat = 0; seat < max_players; ++seat) {
            if (seat < size || has_person(roster, seat)) taken.push_back(seat);
        }
        return taken;
    }
};

}  // namespace conkers
