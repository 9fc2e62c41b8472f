#pragma once

#include <functional>
#include <map>
#include <set>

#include <rondo/link/protocol/allowance.hpp>
#include <rondo/link/protocol/packets.hpp>
#include <rondo/link/protocol/replay_window.hpp>

namespace rondo::detail::wire {

/// Where a packet comes from or goes: one of the owner's streams, or else a UDP address.
struct Address {
    std::uint64_t stream = 0;  ///< Never used twice.
    std::uint16_t port = 0;
    std::array<unsigned char, 16> ip{};  ///< IPv6, or IPv4 mapped into it.

    [[nodiscard]] bool is_stream() const { return stream != 0; }
    auto operator<=>(const Address&) const = default;
};

/// Keeps rooms, and passes sealed datagrams between their seats: the whole of a relay but its sockets, and the part of
/// a host that has no relay. It sends to a UDP address no more than came from there, until that has proved that it
/// asked.
class Forwarder {
public:
    /// A host that has not been heard for this long loses its place to the first heir that claims it.
    static constexpr Milliseconds host_patience = 750;
    /// Nothing is passed on to a seat that has not been heard for this long.
    static constexpr Milliseconds listening_time = 3000;
    /// A seat that has no stream is put out after this long.
    static constexpr Milliseconds longest_silence = 60'000;
    /// A recipient that is past `eager_rate` gets one packet in this long. A stream's have thrice the headers.
    static constexpr Milliseconds bundling_time = 15;
    static constexpr Milliseconds stream_bundling_time = 30;
    static constexpr std::int64_t eager_rate = 11'500;  ///< Bytes a second.
    static constexpr std::int64_t seat_rate = 1 << 20;  ///< Bytes a second from one seat.
    static constexpr std::size_t least_cost = 256;      ///< What the smallest datagram counts as.

    struct Options {
        /// Whether it is a host's own: then guests enter by UDP, and the room ends with its host.
        bool direct = false;
        std::size_t max_rooms = 1;
        std::uint16_t udp_port = 0;  ///< To offer seats that enter by a stream.
    };
    /// It must not call back.
    using Send = std::function<void(const Address& to, ByteView packet)>;

    Forwarder(Options options, Send send) : options_(options), send_(std::move(send)) {}

    /// A stream has opened. It gets one try at entering.
    void greet(std::uint64_t stream);
    /// A stream has ended.
    void lose(std::uint64_t stream, Milliseconds now);
    void receive(const Address& from, ByteView packet, Milliseconds now);
    /// Passes on what `receive` has taken, and says whether some is held: then call it again within a few milliseconds.
    bool flush(Milliseconds now);
    /// Ends what has run out of time. Call it a few times a second.
    void sweep(Milliseconds now);

    [[nodiscard]] const Key& key() const { return public_key_; }
    [[nodiscard]] bool has_seat(std::uint64_t stream) const { return by_address_.contains({.stream = stream}); }
    [[nodiscard]] std::size_t rooms() const { return rooms_.size(); }

private:
    struct Member;
    struct Room {
        Key name{};
        std::vector<Member*> members{};  ///< In order of their ids.
        Member* host = nullptr;
        SeatId last_id = 0;
        std::uint32_t epoch = 1;
        std::uint32_t version = 0;
    };
    struct Member {
        std::uint32_t handle = 0;
        Key key{};
        Key hop{};
        Room* room = nullptr;  ///< Null once it has gone. One without a stream is remembered for a while.
        Goodbye fate{};
        SeatId id = 0;
        bool may_host = false;  ///< The invitation is not enough, since one who has been put out still has that.

        std::uint64_t stream = 0;
        std::optional<Address> udp{};
        Milliseconds udp_until = 0;  ///< When it goes back to its stream.
        Milliseconds heard = 0;
        ReplayWindow statuses{};
        std::uint32_t routed_by = 0;  ///< The count of the last status that chose its way, which no older one may undo.
        std::uint32_t notices = 0;

        Allowance<seat_rate, seat_rate / 2> uplink{};
        Allowance<eager_rate, eager_rate / 2> downlink{};
        Allowance<100, 100> reports{};  ///< Its statuses.
        Allowance<20, 20> reminders{};  ///< Rosters that it is sent again.
        Bytes held{};
        Milliseconds flushed = 0;
        bool listed = false;  ///< In `holding_`.
    };

    // forwarder_rooms.cpp: who is in which room.
    [[nodiscard]] Token cookie(const Address& address, std::int64_t salt) const;
    void take_knock(const Address& from, ByteView packet, Milliseconds now);
    void take_entry(const Address& from, ByteView packet, Milliseconds now);
    [[nodiscard]] std::optional<Goodbye> refusal(const Entry& entry, const Address& from) const;
    void seat(const Entry& entry, const Key& hop, const Address& from, Milliseconds now);
    void remove(Member& member, Goodbye reason, Milliseconds now);
    void dismiss(Member& member, Goodbye reason, Milliseconds now);
    void announce(Room& room, Milliseconds now);
    void tell_roster(Member& member, Milliseconds now);

    // forwarder.cpp: what a member sends and gets.
    void take_status(const Address& from, ByteView packet, Milliseconds now);
    void acknowledge(Member& member, const Address& from, const Status& status, Milliseconds now);
    void obey(Member& member, const Status& status, Milliseconds now);
    void take_data(Member& sender, ByteView pieces, Milliseconds now);
    void bind(Member& member, const Address& address);
    void unbind(Member& member);
    void release(Member& member, Milliseconds now);
    [[nodiscard]] static Address way_to(const Member& member, Milliseconds now);
    [[nodiscard]] bool is_own_seat(const Member& member) const { return options_.direct && member.stream != 0; }

    Options options_;
    Send send_;
    Key secret_key_ = make_random<Key>();
    Key public_key_ = public_key(secret_key_);
    Key cookie_key_ = make_random<Key>();

    // Ordered, since strangers choose their keys and could make hashes collide.
    std::map<Key, Room> rooms_;
    std::map<std::uint32_t, Member> members_;
    std::map<Address, Member*> by_address_;
    std::set<std::uint64_t> greeted_;
    std::vector<Member*> holding_;
    Allowance<100, 100> udp_entries_;
    Milliseconds swept_ = 0;
    Milliseconds woke_ = 0;  ///< When it last came out of a pause of its own, for which no host is to blame.
};

}  // namespace rondo::detail::wire
