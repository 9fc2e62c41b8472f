#pragma once

#include <memory>

#include <rondo/link/transport.hpp>
#include <rondo/net/protocol/controls.hpp>
#include <rondo/state/binary/blob.hpp>

// A tick's input in a match is each seat's controls, and whatever the host has ruled for that tick.
namespace rondo::detail {

/// A seat that plays.
struct Member {
    SeatId seat = 0;
    std::vector<int> players{};
    bool away = false;
    std::uint32_t news_taken = 0;  ///< The serial of the last `News` of its that a tick has had.

    [[nodiscard]] bool well_formed() const;
};

/// What the ticks of a match see of the host's machine.
struct HostPreferences {
    std::map<std::string, float> volumes{};
    bool fullscreen = false;
    std::string language{};

    friend bool operator==(const HostPreferences&, const HostPreferences&) = default;
};

/// One seat's time as the host.
struct Term {
    std::uint32_t epoch = 0;
    SeatId host = 0;

    friend bool operator==(const Term&, const Term&) = default;
};

/// All that is decided for one tick, other than by a player's hands. Most ticks have none.
struct Ruling {
    struct Taken {
        SeatId seat = 0;
        std::uint32_t serial = 0;
    };

    std::optional<Term> term{};
    std::vector<Member> joined{};
    std::vector<SeatId> back{};
    std::vector<SeatId> away{};
    std::vector<SeatId> left{};
    std::optional<bool> locked{};
    std::optional<HostPreferences> preferences{};
    std::vector<Taken> taken{};

    std::vector<Reply> replies{};
    std::vector<SettingChange> settings{};
    std::vector<BroughtValue> profiles{};
    std::vector<std::uint64_t> loaded{};
    Blob world{};  ///< A game that the host has loaded, which takes the world's place after the tick.

    [[nodiscard]] bool empty() const;
};

/// What carries over from one tick's input to the next.
struct Lineup {
    Term term{};
    std::vector<Member> members{};
    bool locked = false;
    HostPreferences preferences{};
    Rect view{};
    std::vector<PlayerFrame> held{};  ///< Each player's last frame.

    [[nodiscard]] const Member* find(SeatId seat) const;
    [[nodiscard]] MatchRoster roster() const;
    /// Takes in the changes to who plays, and on what terms.
    void apply(const Ruling& ruling);
    [[nodiscard]] bool well_formed() const;
};

/// One seat's controls.
struct SeatControls {
    SeatId seat = 0;
    Controls controls{};
};

/// Everything that one tick's input is made of.
struct TickRecord {
    std::shared_ptr<const Ruling> ruling{};
    std::vector<SeatControls> seats{};

    [[nodiscard]] const Controls* controls_of(SeatId seat) const;
};

/// Moves a lineup on by a tick, and gives that tick's input. A member who is not away and whose controls the record
/// lacks goes on holding what they held, and is added to `missing`.
[[nodiscard]] InputFrame play_record(Lineup& lineup, const TickRecord& record, std::vector<SeatId>& missing);

/// Whether only the engine may give a tick this reply, as it may one that says who has joined.
[[nodiscard]] bool is_reserved(const Reply& reply);

}  // namespace rondo::detail
