#pragma once

#include <rondo/net/protocol/channel.hpp>
#include <rondo/net/protocol/controls.hpp>

namespace rondo::detail {

/// No tick is later, so that no sum of them can overflow, and a double holds any with its fraction.
inline constexpr TickNumber last_possible_tick = TickNumber{1} << 44;

/// What one seat sends another. Any of it may be lost, so all of it is said again or can be asked for.
struct Datagram {
    /// The sender's own input for some ticks in a row.
    struct Run {
        static constexpr std::size_t most_ticks = 64;

        TickNumber first = 0;
        std::vector<Controls> ticks{};  ///< At least one, and all of one size.
        std::uint64_t ruled = 0;        ///< From the host: a bit for each for which it has announced a ruling.
    };
    /// What only the host can say.
    struct Verdict {
        std::optional<double> clock{};        ///< In ticks, to a sixteenth. There is none while it waits for players.
        std::uint32_t amended = 0;            ///< Bit n is set if tick `confirmed - n` is other than was announced.
        std::optional<std::uint32_t> hash{};  ///< Of its world at `confirmed`.
    };
    using Pings = std::array<int, max_players>;

    std::uint32_t epoch = 0;              ///< Of the host that the sender follows.
    std::uint16_t stamp = 0;              ///< Its clock, in milliseconds.
    std::optional<std::uint16_t> echo{};  ///< The last stamp that it has had, plus the time since.
    TickNumber confirmed = 0;
    bool last = false;  ///< From the host: it will confirm no more. To the host: the sender knows, and has it all.
    std::optional<Run> run{};
    std::optional<Verdict> verdict{};
    std::optional<TickNumber> gap{};  ///< The sender lacks the receiver's input for this tick.
    std::optional<Pings> pings{};
    std::optional<Channel::Ack> ack{};
    std::optional<Channel::Chunk> chunk{};

    [[nodiscard]] Bytes write() const;
    /// Nothing if it is malformed.
    [[nodiscard]] static std::optional<Datagram> read(ByteView bytes);
};

}  // namespace rondo::detail
