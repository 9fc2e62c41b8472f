#pragma once

#include <array>
#include <cstdint>

#include <rondo/frame/input/actions.hpp>

namespace rondo {

/// Whether a player is in an online match.
enum class PlayerPresence : std::uint8_t {
    none,
    here,
    away,  ///< Their seat has fallen silent. Their input is neutral until it is back.
};

/// Who is in an online match, as of one tick. It is input, so it is the same at every seat. Offline it is empty.
struct MatchRoster {
    std::array<PlayerPresence, max_players> players{};
    std::int8_t host = 0;  ///< The first player of the seat that hosts.
    bool locked = false;   ///< Whether newcomers are turned away.

    /// Whether there is a match.
    [[nodiscard]] bool online() const { return has(host); }
    /// Whether a player is in it, here or away.
    [[nodiscard]] bool has(int player) const {
        return player >= 0 && player < max_players && players[player] != PlayerPresence::none;
    }
    /// How many are.
    [[nodiscard]] int count() const {
        int found = 0;
        for (const PlayerPresence presence : players) found += presence != PlayerPresence::none ? 1 : 0;
        return found;
    }
    /// The player who acts for one: the host if they are not in the match, and otherwise they themselves.
    [[nodiscard]] int acting_for(int player) const { return online() && !has(player) ? host : player; }

    [[nodiscard]] bool well_formed() const { return host >= 0 && host < max_players; }
    friend bool operator==(const MatchRoster&, const MatchRoster&) = default;
};

}  // namespace rondo
