#pragma once

#include <variant>
#include <vector>

#include <rondo/link/protocol/crypto.hpp>
#include <rondo/link/transport.hpp>

// What a seat and its forwarder say to each other. docs/relay.md tells the story. A packet is one UDP datagram or one
// WebSocket message, and any may be lost: so all but data is a state, which is repeated until it is known.
namespace rondo::detail::wire {

using Milliseconds = std::int64_t;

inline constexpr std::uint8_t protocol_version = 1;
inline constexpr std::size_t max_packet = 1200;

/// A packet's first byte.
enum class Type : std::uint8_t { none, knock, challenge, enter, status, notice, goodbye, data };
[[nodiscard]] Type type_of_packet(ByteView packet);

/// A seat asks for a challenge. It is padded, so that the answer is no larger.
inline constexpr std::size_t knock_size = 64;
[[nodiscard]] Bytes write_knock();

/// Every version of the protocol must begin it with the version.
struct Challenge {
    std::uint8_t version = protocol_version;
    Key forwarder{};  ///< Public.
    Token cookie{};   ///< Only one who receives at an address knows that address's.
};
[[nodiscard]] Bytes write_challenge(const Challenge& challenge);
[[nodiscard]] std::optional<Challenge> read_challenge(ByteView packet);

enum class Role : std::uint8_t { guest, founder };

/// A seat asks for a room. The room's name is a public key, whose secret key comes of the invitation.
struct Entry {
    Role role = Role::guest;
    Key room{};
    Key seat{};  ///< Public, and new for each link.
    Token cookie{};
};
/// The key of one seat and its forwarder, from the secrets that the forwarder's key shares with the seat's and the
/// room's.
[[nodiscard]] Key hop_key(const Entry& entry, const Key& with_seat, const Key& with_room);
[[nodiscard]] Bytes write_entry(const Entry& entry, const Key& hop);
[[nodiscard]] std::optional<Entry> read_entry(ByteView packet);
/// Whether the sender of an entry knows this key, and so the invitation.
[[nodiscard]] bool proves_entry(ByteView packet, const Key& hop);

/// What a seat knows and wants. It is also its sign of life.
struct Status {
    enum Flag : std::uint8_t { hears_udp = 1, claims_host = 2, leaves = 4 };
    std::uint32_t count = 0;
    std::uint32_t roster = 0;  ///< The version that it has.
    std::uint64_t echo = 0;    ///< Of the last `Ack`.
    std::uint8_t flags = 0;
    std::vector<SeatId> drops{};
    std::vector<SeatId> heirs{};  ///< Whose claims the host allows. On the wire they follow a 0.
};
[[nodiscard]] Bytes write_status(std::uint32_t handle, const Status& status, const Key& hop);
/// Whose key to read a status with.
[[nodiscard]] std::uint32_t handle_of_status(ByteView packet);
[[nodiscard]] std::optional<Status> read_status(ByteView packet, const Key& hop);

/// Answers a status, by the way that it came.
struct Ack {
    std::uint64_t token = 0;  ///< To echo, as proof that this UDP address receives.
    bool bound = false;       ///< Whether that has been proved.
};

/// Who is in the room.
struct Roster {
    struct Seat {
        SeatId id = 0;
        Key key{};
    };
    std::uint32_t version = 0;
    std::uint32_t handle = 0;
    std::uint16_t udp_port = 0;  ///< A relay's, if it has one.
    SeatId self = 0;
    SeatId host = 0;  ///< 0 while there is none.
    std::uint32_t epoch = 0;
    std::vector<Seat> seats{};  ///< In rising order.
};

struct Notice {
    std::uint32_t count = 0;
    std::variant<Ack, Roster> news{};
};
[[nodiscard]] Bytes write_notice(const Notice& notice, const Key& hop);
[[nodiscard]] std::optional<Notice> read_notice(ByteView packet, const Key& hop);

/// Why a seat is not, or is no longer, in a room.
enum class Goodbye : std::uint8_t { left, no_room, room_full, relay_full, dropped, host_left, silent };
[[nodiscard]] Bytes write_goodbye(Goodbye reason, const Key& hop);
[[nodiscard]] std::optional<Goodbye> read_goodbye(ByteView packet, const Key& hop);

/// One sealed datagram in a data packet. On the way up it names its recipient, and on the way down its sender.
struct Piece {
    std::uint8_t seat = 0;  ///< The low byte of the id, which no two seats of a room share.
    ByteView sealed{};
};
[[nodiscard]] constexpr std::uint8_t short_id(SeatId seat) { return static_cast<std::uint8_t>(seat); }
[[nodiscard]] bool has_room_for(const Bytes& packet, const Piece& piece);
/// An empty packet is begun.
void append_piece(Bytes& packet, const Piece& piece);
/// Takes the next from what follows a data packet's first byte.
[[nodiscard]] std::optional<Piece> take_piece(ByteView& rest);

}  // namespace rondo::detail::wire
