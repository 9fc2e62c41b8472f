#include <utility>

#include <rondo/link/protocol/packets.hpp>

namespace rondo::detail::wire {
namespace {

static_assert(sizeof(Challenge) == 49 && sizeof(Entry) == 81 && sizeof(Roster::Seat) == 36,
              "they are sent as they lie");
static_assert(1 + sizeof(Challenge) <= knock_size);

// A count, the message and a tag. Three bytes more name the seat and the size.
constexpr std::size_t min_sealed = 3 + tag_size;
constexpr std::size_t max_sealed = min_sealed + Transport::max_datagram;
static_assert(1 + 3 + max_sealed <= max_packet);

// Each type of packet is a domain of its own, so that none passes for another.
Nonce hop_nonce(Type type, std::uint32_t count) { return {std::to_underlying(type), count}; }

ByteWriter begin_packet(Type type) {
    ByteWriter packet;
    packet.put(type);
    return packet;
}

// One that is of another type fails at its first read.
ByteReader body_of(ByteView packet, Type type) {
    return ByteReader(type_of_packet(packet) == type ? packet.subspan(1) : ByteView());
}

Bytes end_sealed(ByteWriter packet, const Key& hop, Nonce nonce, ByteView message) {
    packet.put_bytes(seal(hop, nonce, message));
    return packet.take();
}

std::optional<Bytes> unseal_rest(ByteReader& body, const Key& hop, Nonce nonce) {
    return unseal(hop, nonce, body.get_bytes(body.remaining()));
}

std::optional<Roster> read_roster(ByteReader& in) {
    Roster roster{in.get<std::uint32_t>(), in.get<std::uint32_t>(), in.get<std::uint16_t>(),
                  in.get<SeatId>(),        in.get<SeatId>(),        in.get<std::uint32_t>()};
    bool has_self = false;
    bool has_host = roster.host == 0;
    for (SeatId last = 0; in.ok() && in.remaining() > 0; last = roster.seats.back().id) {
        const auto seat = in.get<Roster::Seat>();
        if (seat.id <= last || roster.seats.size() == Transport::max_seats) return std::nullopt;
        has_self = has_self || seat.id == roster.self;
        has_host = has_host || seat.id == roster.host;
        roster.seats.push_back(seat);
    }
    if (!in.ok() || !has_self || !has_host) return std::nullopt;
    return roster;
}

}  // namespace

Type type_of_packet(ByteView packet) {
    return packet.empty() || packet.size() > max_packet ? Type::none : static_cast<Type>(packet[0]);
}

Bytes write_knock() {
    ByteWriter packet = begin_packet(Type::knock);
    packet.pad_to(knock_size);
    return packet.take();
}

Bytes write_challenge(const Challenge& challenge) {
    ByteWriter packet = begin_packet(Type::challenge);
    packet.put(challenge);
    return packet.take();
}

std::optional<Challenge> read_challenge(ByteView packet) {
    ByteReader in = body_of(packet, Type::challenge);
    const auto version = in.get<std::uint8_t>();
    if (in.ok() && version != protocol_version) return Challenge{.version = version};
    const Challenge challenge{version, in.get<Key>(), in.get<Token>()};
    return in.ok() && in.remaining() == 0 ? std::optional(challenge) : std::nullopt;
}

Key hop_key(const Entry& entry, const Key& with_seat, const Key& with_room) {
    ByteWriter context;
    context.put_text("rondo hop");
    context.put(with_room);
    context.put(entry);
    return keyed_hash(with_seat, context.take());
}

Bytes write_entry(const Entry& entry, const Key& hop) {
    ByteWriter packet = begin_packet(Type::enter);
    packet.put(entry);
    return end_sealed(std::move(packet), hop, hop_nonce(Type::enter, 0), {});
}

std::optional<Entry> read_entry(ByteView packet) {
    ByteReader in = body_of(packet, Type::enter);
    const auto entry = in.get<Entry>();
    return in.ok() && in.remaining() == tag_size && entry.role <= Role::founder ? std::optional(entry) : std::nullopt;
}

bool proves_entry(ByteView packet, const Key& hop) {
    return read_entry(packet) && unseal(hop, hop_nonce(Type::enter, 0), packet.last(tag_size));
}

Bytes write_status(std::uint32_t handle, const Status& status, const Key& hop) {
    ByteWriter packet = begin_packet(Type::status);
    packet.put(handle);
    packet.put(status.count);
    ByteWriter out;
    out.put(status.roster);
    out.put(status.echo);
    out.put(status.flags);
    for (const SeatId seat : status.drops) out.put(seat);
    if (!status.heirs.empty()) out.put(SeatId{0});
    for (const SeatId seat : status.heirs) out.put(seat);
    return end_sealed(std::move(packet), hop, hop_nonce(Type::status, status.count), out.take());
}

std::uint32_t handle_of_status(ByteView packet) { return body_of(packet, Type::status).get<std::uint32_t>(); }

std::optional<Status> read_status(ByteView packet, const Key& hop) {
    ByteReader body = body_of(packet, Type::status);
    body.get<std::uint32_t>();
    const auto count = body.get<std::uint32_t>();
    const std::optional<Bytes> message = unseal_rest(body, hop, hop_nonce(Type::status, count));
    if (!message) return std::nullopt;
    ByteReader in(*message);
    Status status{count, in.get<std::uint32_t>(), in.get<std::uint64_t>(), in.get<std::uint8_t>()};
    for (std::vector<SeatId>* seats : {&status.drops, &status.heirs}) {
        while (in.ok() && in.remaining() > 0 && seats->size() < Transport::max_seats) {
            const auto seat = in.get<SeatId>();
            if (seat == 0) break;
            seats->push_back(seat);
        }
    }
    if (!in.ok() || in.remaining() > 0) return std::nullopt;
    return status;
}

Bytes write_notice(const Notice& notice, const Key& hop) {
    ByteWriter packet = begin_packet(Type::notice);
    packet.put(notice.count);
    ByteWriter out;
    out.put(static_cast<std::uint8_t>(notice.news.index()));
    if (const auto* ack = std::get_if<Ack>(&notice.news)) {
        out.put(ack->token);
        out.put(static_cast<std::uint8_t>(ack->bound));
    } else if (const auto* roster = std::get_if<Roster>(&notice.news)) {
        out.put(roster->version);
        out.put(roster->handle);
        out.put(roster->udp_port);
        out.put(roster->self);
        out.put(roster->host);
        out.put(roster->epoch);
        for (const Roster::Seat& seat : roster->seats) out.put(seat);
    }
    return end_sealed(std::move(packet), hop, hop_nonce(Type::notice, notice.count), out.take());
}

std::optional<Notice> read_notice(ByteView packet, const Key& hop) {
    ByteReader body = body_of(packet, Type::notice);
    const auto count = body.get<std::uint32_t>();
    const std::optional<Bytes> message = unseal_rest(body, hop, hop_nonce(Type::notice, count));
    if (!message) return std::nullopt;
    ByteReader in(*message);
    const auto kind = in.get<std::uint8_t>();
    if (kind == 0) {
        const Ack ack{in.get<std::uint64_t>(), in.get<std::uint8_t>() != 0};
        if (in.ok() && in.remaining() == 0) return Notice{count, ack};
    } else if (kind == 1) {
        if (std::optional<Roster> roster = read_roster(in)) return Notice{count, *std::move(roster)};
    }
    return std::nullopt;
}

// The reason is the count, so a goodbye can be made again, by a forwarder that has kept nothing.
Bytes write_goodbye(Goodbye reason, const Key& hop) {
    ByteWriter packet = begin_packet(Type::goodbye);
    packet.put(reason);
    return end_sealed(std::move(packet), hop, hop_nonce(Type::goodbye, std::to_underlying(reason)), {});
}

std::optional<Goodbye> read_goodbye(ByteView packet, const Key& hop) {
    ByteReader body = body_of(packet, Type::goodbye);
    const auto reason = body.get<Goodbye>();
    if (!unseal_rest(body, hop, hop_nonce(Type::goodbye, std::to_underlying(reason)))) return std::nullopt;
    return reason;
}

bool has_room_for(const Bytes& packet, const Piece& piece) {
    return packet.size() + 4 + piece.sealed.size() <= max_packet;
}

void append_piece(Bytes& packet, const Piece& piece) {
    if (packet.empty()) packet.push_back(static_cast<std::byte>(Type::data));
    packet.push_back(static_cast<std::byte>(piece.seat));
    std::size_t size = piece.sealed.size();
    for (; size >= 0x80; size >>= 7) packet.push_back(static_cast<std::byte>((size & 0x7F) | 0x80));
    packet.push_back(static_cast<std::byte>(size));
    packet.insert(packet.end(), piece.sealed.begin(), piece.sealed.end());
}

std::optional<Piece> take_piece(ByteView& rest) {
    ByteReader in(rest);
    const Piece piece{in.get<std::uint8_t>(), in.get_bytes(in.get_varint())};
    if (!in.ok() || piece.sealed.size() < min_sealed || piece.sealed.size() > max_sealed) return std::nullopt;
    rest = rest.last(in.remaining());
    return piece;
}

}  // namespace rondo::detail::wire
