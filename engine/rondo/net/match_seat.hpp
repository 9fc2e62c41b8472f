#pragma once

#include <rondo/net/protocol/messages.hpp>
#include <rondo/world/world.hpp>

namespace rondo::detail {

/// All that one seat has to say for one tick.
struct SeatInput {
    Controls controls{};           ///< One `sendable` frame for each of its players.
    std::vector<Reply> replies{};  ///< Its local scenes' messages too.
    std::vector<SettingChange> settings{};
    std::vector<std::uint64_t> groups{};  ///< That its world waits for, and that it has.
    HostPreferences preferences{};
};

/// Two worlds that should have been one.
struct DesyncFinding {
    TickNumber first_tick = 0;  ///< At which their hashes differed.
    TickNumber tick = 0;        ///< At which they were stored.
    int player = -1;            ///< The guest's first, or -1 for a spectator.
    Blob hosts{};
    Blob guests{};
    std::string fields{};  ///< At the host: those that the guest says differ.
};

/// What a `Match` asks of the machine that it runs on.
class MatchSeat {
public:
    /// Why the world is other than its ticks have left it.
    enum class Jump : std::uint8_t {
        load,  ///< The host has loaded a game.
        heal,  ///< It has been put right.
        skip,  ///< It is now at another tick.
    };

    virtual ~MatchSeat() = default;

    /// A clock that runs during an update, to time the ticks by.
    [[nodiscard]] virtual Duration stopwatch() = 0;
    /// What its players bring as guests; see profiles.hpp.
    [[nodiscard]] virtual Expected<Blob> profiles() = 0;
    /// The world is about to be the match's, and these are this seat's players. A new host may give it others.
    virtual void begin(std::span<const int> players) = 0;
    /// Its input for a tick to come.
    [[nodiscard]] virtual SeatInput take_input(TickNumber tick) = 0;
    /// Carries out its part of a confirmed tick's requests, unless it has had a tick of that number before. True if
    /// that has loaded a game, which only the host may.
    [[nodiscard]] virtual bool carry_out(World& confirmed, bool had_before) = 0;
    virtual void before_jump(const World& confirmed) = 0;
    virtual void after_jump(const World& confirmed, Jump jump) = 0;
    /// Tells of it, and gives the fields that differ.
    virtual std::string on_desync(const DesyncFinding& finding) = 0;
};

}  // namespace rondo::detail
