#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <rondo/base/bytes.hpp>

namespace rondo {

/// Names one machine of a match. It is never 0, and never used twice in a match: a seat that comes back has a new one.
using SeatId = std::uint32_t;

/// What a `Transport` tells of.
struct TransportEvent {
    enum class Kind : std::uint8_t {
        opened,  ///< This machine is in, as `seat`. It comes first, then `host`, then `joined` for each seat there.
        host,    ///< `seat` is the host from now on, and `epoch` is above any before. The old host may stay as a guest.
        joined,  ///< `seat` can be reached. It comes before any datagram from that seat.
        left,    ///< `seat` has gone for good. If that is the host, there is none until a `host` event.
        datagram,  ///< `seat`, and nobody else, has sent these `bytes` to this machine.
        closed,    ///< The link has ended, or could not be opened, for `reason`. It comes last.
    };

    Kind kind = Kind::closed;
    SeatId seat = 0;
    std::uint32_t epoch = 0;
    Bytes bytes{};
    std::string reason{};  ///< One line for the player.
};

/// Bytes on the wire so far, with the headers of every protocol down to IP.
struct TransportTraffic {
    std::uint64_t sent = 0;
    std::uint64_t received = 0;
};

/// One seat's link to the others of a match. Implement it to play over a network of your own, such as Steam's.
///
/// A datagram may be lost, late or out of order, but is never altered or from another than its sender. No call waits.
/// Destroying a link sends what is still to be sent, and leaves the match.
class Transport {
public:
    static constexpr std::size_t max_datagram = 1100;  ///< Bytes.
    static constexpr std::size_t max_seats = 24;       ///< Players' and spectators' together.

    virtual ~Transport() = default;

    /// The next thing that has happened. It is called until it gives nothing, at least once a frame.
    [[nodiscard]] virtual std::optional<TransportEvent> poll() = 0;
    /// Queues a datagram for another seat. One for a seat that is not there is dropped.
    virtual void send(SeatId to, ByteView datagram) = 0;
    /// Sends what is queued, in as few packets as it can.
    virtual void flush() = 0;

    /// For the host: puts a seat out of the match. Its link closes.
    virtual void drop(SeatId seat) = 0;
    /// Whether the match can outlive its host.
    [[nodiscard]] virtual bool can_migrate() const { return false; }
    /// For the host: lets this seat take its place one day. Only the founder's claim and such a seat's may be granted.
    virtual void name_heir(SeatId /*seat*/) {}
    /// Asks to be the host, if that has gone or fallen silent. A grant is a `host` event at every seat. A refusal is
    /// silence, so the call is repeated for as long as the wish lasts.
    virtual void claim_host() {}

    /// The text that lets others join, once the link has opened.
    [[nodiscard]] virtual std::string invitation() const = 0;
    [[nodiscard]] virtual TransportTraffic traffic() const { return {}; }

protected:
    Transport() = default;
    Transport(const Transport&) = default;
    Transport& operator=(const Transport&) = default;
};

}  // namespace rondo
