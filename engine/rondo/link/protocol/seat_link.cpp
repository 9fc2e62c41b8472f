#include <algorithm>
#include <utility>

#include <rondo/link/protocol/seat_link.hpp>

namespace rondo::detail::wire {
namespace {

using Kind = TransportEvent::Kind;

constexpr Milliseconds status_period = 250;
constexpr Milliseconds eager_period = 50;
constexpr Milliseconds entry_period = 100;
// Without an answer by UDP for the first, a status goes by the stream too. After the second, so does everything.
constexpr Milliseconds udp_doubt = 400;
constexpr Milliseconds udp_patience = 1500;

const char* words_for(Goodbye reason) {
    switch (reason) {
        case Goodbye::no_room:
            return "that match has ended, or the invitation is wrong; ask the host for a new one";
        case Goodbye::room_full:
            return "that match has no more room";
        case Goodbye::relay_full:
            return "the relay is full; try again later, or use another";
        case Goodbye::dropped:
            return "the host has removed you from the match";
        case Goodbye::host_left:
            return "the host has left the match";
        case Goodbye::silent:
            return "this machine was silent for too long, and has lost its seat; join again";
        case Goodbye::left:
            break;
    }
    return "this machine is no longer in the match";
}

}  // namespace

SeatLink::SeatLink(std::unique_ptr<Carrier> carrier, Invitation invitation, Role role)
    : carrier_(std::move(carrier)),
      invitation_(std::move(invitation)),
      role_(role),
      now_(carrier_->now()),
      has_stream_(invitation_.place.is_relay() || role == Role::founder),
      has_udp_(!has_stream_) {}

SeatLink::~SeatLink() {
    if (!is_open()) return;
    send_data();
    for (int copies = way() == Way::udp ? 3 : 1; copies > 0; --copies) send_status(way(), Status::leaves);
}

std::optional<TransportEvent> SeatLink::poll() {
    // The sockets are read once for each run of calls, so that a flood cannot keep the caller here.
    if (events_.empty() && carrier_) serve();
    if (told_ < events_.size()) return std::move(events_[told_++]);
    events_.clear();
    told_ = 0;
    return std::nullopt;
}

void SeatLink::send(SeatId to, ByteView datagram) {
    RONDO_ASSERT(datagram.size() <= max_datagram, "a datagram of {} bytes is too large for a link; split it",
                 datagram.size());
    const auto channel = std::ranges::find(channels_, to, &Channel::peer);
    if (!is_open() || channel == channels_.end()) return;
    const Bytes sealed = channel->seal(datagram);
    const Piece piece{short_id(to), sealed};
    if (!has_room_for(outgoing_, piece)) send_data();
    append_piece(outgoing_, piece);
}

void SeatLink::flush() {
    if (!is_open()) return;
    send_data();
    report();
}

void SeatLink::drop(SeatId seat) { add_to_status(drops_, seat); }

void SeatLink::name_heir(SeatId seat) { add_to_status(heirs_, seat); }

void SeatLink::add_to_status(std::vector<SeatId>& seats, SeatId seat) {
    const bool known = std::ranges::find(channels_, seat, &Channel::peer) != channels_.end();
    if (!known || roster_.host != roster_.self || std::ranges::contains(seats, seat)) return;
    seats.push_back(seat);
    urgent_ = true;
}

bool SeatLink::hears_udp() const { return now_ - acked_ < udp_patience; }

Way SeatLink::way() const { return !has_stream_ || (hears_udp() && ack_.bound) ? Way::udp : Way::stream; }

void SeatLink::serve() {
    const Milliseconds before = std::exchange(now_, carrier_->now());
    attended_ += std::min(now_ - before, status_period);
    // Where this seat is the forwarder, an entry is answered at once.
    for (int turns = is_open() ? 1 : 2; turns > 0; --turns) {
        for (const Arrival& arrival : carrier_->receive()) {
            take(arrival);
            if (!carrier_) return;
        }
    }
    const std::string place = invitation_.place.text();
    if (!carrier_->failure.empty()) {
        close(format_text("{}: {}", place, carrier_->failure));
    } else if (is_open() && attended_ - heard_ > longest_silence) {
        close(format_text("{}: has stopped answering; check the network", place));
    } else if (is_open()) {
        flush();
    } else if (met_stranger_ && !hop_ && attended_ > time_to_enter / 10) {
        close(words_for(Goodbye::no_room));
    } else if (attended_ > time_to_enter) {
        close(format_text("{}: does not answer; check the address and the network", place));
    } else if (!has_stream_ && now_ - spoke_ >= entry_period) {
        ask_to_enter();
    }
}

void SeatLink::take(const Arrival& arrival) {
    const ByteView packet = arrival.packet;
    if (!hop_) {
        if (const auto challenge = read_challenge(packet)) take_challenge(*challenge);
    } else if (type_of_packet(packet) == Type::data) {
        take_data(packet.subspan(1));
    } else if (const auto goodbye = read_goodbye(packet, *hop_)) {
        close(words_for(*goodbye));
    } else if (auto notice = read_notice(packet, *hop_); notice && notices_.accept(notice->count)) {
        heard_ = attended_;
        if (auto* roster = std::get_if<Roster>(&notice->news)) take_roster(std::move(*roster));
        if (const auto* ack = std::get_if<Ack>(&notice->news); ack != nullptr && arrival.way == Way::udp) {
            urgent_ = urgent_ || ack->token != ack_.token;
            ack_ = *ack;
            acked_ = now_;
        }
    }
}

void SeatLink::take_challenge(const Challenge& challenge) {
    if (challenge.version != protocol_version) {
        close(format_text("{}: speaks version {} of Rondo's protocol, and this game {}; update the older one",
                          invitation_.place.text(), challenge.version, protocol_version));
        return;
    }
    const Key room_key = keyed_hash(invitation_.secret, bytes_of("rondo room"));
    const auto with_seat = shared_secret(secret_key_, challenge.forwarder);
    const auto with_room = shared_secret(room_key, challenge.forwarder);
    if (!with_seat || !with_room || (!can_migrate() && fingerprint(challenge.forwarder) != invitation_.host)) {
        met_stranger_ = true;
        return;
    }
    const Entry entry{role_, public_key(room_key), public_key_, challenge.cookie};
    hop_ = hop_key(entry, *with_seat, *with_room);
    entry_ = write_entry(entry, *hop_);
    challenged_ = now_;
    ask_to_enter();
}

void SeatLink::ask_to_enter() {
    // A cookie goes stale, and an entry that was never answered may yet have been taken: so all begins again.
    if (hop_ && now_ - challenged_ > time_to_enter) {
        hop_.reset();
        secret_key_ = make_random<Key>();
        public_key_ = public_key(secret_key_);
    }
    spoke_ = now_;
    carrier_->send(way(), hop_ ? entry_ : write_knock());
}

void SeatLink::take_roster(Roster roster) {
    const bool first = roster_.self == 0;
    if (!first && (roster.version <= roster_.version || roster.self != roster_.self)) return;
    const bool new_host = roster.host != 0 && roster.epoch > roster_.epoch;
    roster.epoch = std::max(roster.epoch, roster_.epoch);
    roster_ = std::move(roster);
    urgent_ = true;
    if (first) {
        events_.push_back({Kind::opened, roster_.self});
        if (new_host) events_.push_back({Kind::host, roster_.host, roster_.epoch});
        has_udp_ = has_udp_ || (roster_.udp_port != 0 && carrier_->open_udp(roster_.udp_port));
    }

    const auto is_gone = [&](SeatId seat) {
        return std::ranges::find(roster_.seats, seat, &Roster::Seat::id) == roster_.seats.end();
    };
    for (const Channel& channel : channels_) {
        if (is_gone(channel.peer())) events_.push_back({Kind::left, channel.peer()});
    }
    std::erase_if(channels_, [&](const Channel& channel) { return is_gone(channel.peer()); });
    for (std::vector<SeatId>* seats : {&drops_, &heirs_})
        std::erase_if(*seats, [&](SeatId seat) { return is_gone(seat) || roster_.host != roster_.self; });

    for (const Roster::Seat& seat : roster_.seats) {
        // No id gets a second channel, whatever the forwarder says: that would use the first one's nonces again.
        if (seat.id <= newest_seat_) continue;
        newest_seat_ = seat.id;
        if (seat.id == roster_.self) continue;
        if (const auto channel = Channel::between({roster_.self, public_key_}, secret_key_, seat, invitation_.secret)) {
            channels_.push_back(*channel);
            events_.push_back({Kind::joined, seat.id});
        }
    }
    if (!first && new_host) events_.push_back({Kind::host, roster_.host, roster_.epoch});
}

void SeatLink::take_data(ByteView pieces) {
    while (const std::optional<Piece> piece = take_piece(pieces)) {
        const auto channel =
            std::ranges::find(channels_, piece->seat, [](const Channel& one) { return short_id(one.peer()); });
        std::optional<Bytes> datagram = channel == channels_.end() ? std::nullopt : channel->open(piece->sealed);
        if (!datagram) continue;
        heard_ = attended_;
        events_.push_back({.kind = Kind::datagram, .seat = channel->peer(), .bytes = *std::move(datagram)});
    }
}

void SeatLink::report() {
    const bool eager = claiming_ || !drops_.empty();
    if (!urgent_ && now_ - spoke_ < (eager ? eager_period : status_period)) return;
    spoke_ = now_;
    urgent_ = false;
    const std::uint8_t flags = std::exchange(claiming_, false) ? Status::claims_host : 0;
    if (has_stream_ && (way() == Way::stream || now_ - acked_ > udp_doubt)) send_status(Way::stream, flags);
    if (has_udp_) send_status(Way::udp, flags);
}

void SeatLink::send_status(Way by, std::uint8_t flags) {
    Status status{++statuses_, roster_.version, ack_.token, flags};
    if (hears_udp()) status.flags |= Status::hears_udp;
    // By any other way a drop could overtake the last words to that seat.
    if (by == way()) status.drops = drops_;
    status.heirs = heirs_;
    carrier_->send(by, write_status(roster_.handle, status, *hop_));
}

void SeatLink::send_data() {
    if (!outgoing_.empty()) carrier_->send(way(), outgoing_);
    outgoing_.clear();
}

void SeatLink::close(std::string reason) {
    traffic_ = carrier_->traffic;
    carrier_.reset();
    events_.push_back({.kind = Kind::closed, .reason = std::move(reason)});
}

}  // namespace rondo::detail::wire
