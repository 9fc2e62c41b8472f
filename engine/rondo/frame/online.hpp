#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include <rondo/frame/input/roster.hpp>

// What a game asks and hears of online play. It needs none of this to be played with `--host` and `--join`.
namespace rondo {

/// How a match is hosted.
struct HostOptions {
    std::string where{};    ///< A relay's URL, or `ADDRESS:PORT` to listen at. Empty for one of `RunOptions::relays`.
    int local_players = 1;  ///< How many play on this machine.
};

/// What one seat knows of its match. It differs from seat to seat, so only `draw` and local scenes may read it.
struct MatchStatus {
    enum class Phase : std::uint8_t { offline, connecting, playing, watching };

    Phase phase = Phase::offline;
    std::vector<int> players{};            ///< This seat's own, in a match.
    std::string invitation{};              ///< What lets a friend in. On a site it is a link.
    std::array<int, max_players> pings{};  ///< Each player's round trip to the host, in milliseconds.
    int delay = 0;                         ///< Ticks from a press here to its effect.
    std::string trouble{};                 ///< Why the last match ended or could not begin, unless that was asked for.

    /// Which of this machine's sets of controls a player has: a guest who is alone has player 0's.
    [[nodiscard]] int controls_of(int player) const {
        for (std::size_t place = 0; place < players.size(); ++place) {
            if (players[place] == player) return static_cast<int>(place);
        }
        return player;
    }
};

namespace requests {

/// Opens this game to others.
struct HostMatch {
    HostOptions options{};
};

/// Puts this game aside, and takes part in another's.
struct JoinMatch {
    std::string invitation{};
    int local_players = 1;  ///< 0 to watch.
};

/// Leaves the match, or gives up connecting to one.
struct LeaveMatch {};

/// Puts a player's seat out of the match. Only the host's request counts.
struct RemovePlayer {
    int player = 0;
};

/// Turns newcomers away, or lets them in again. Only the host's request counts.
struct LockMatch {
    bool on = true;
};

/// Puts the invitation on the clipboard.
struct CopyInvitation {};

}  // namespace requests

namespace replies {

/// Comes on the same tick at every seat. The host's own players join on the match's first tick.
struct PlayerJoined {
    int player = 0;
};

/// Likewise, when a player has left, has been removed, or has lost their connection for good.
struct PlayerLeft {
    int player = 0;
};

/// Likewise, when another seat has taken over as the host.
struct HostChanged {
    int player = 0;
};

/// Comes at one seat, once it is offline again, or if it could not get online.
struct MatchEnded {
    std::string trouble{};  ///< A line for the player; empty if they asked to leave.
};

}  // namespace replies

}  // namespace rondo
