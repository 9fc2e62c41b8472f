#include <rondo/link/protocol/carrier.hpp>
#include <rondo/link/protocol/forwarder.hpp>

namespace rondo::detail::wire {
namespace {

constexpr Milliseconds udp_lease = 1500;
// A stream needs only a sign of life now and then. Odd, since a seat that tries UDP too sends every other status here.
constexpr std::uint32_t statuses_for_an_ack = 3;

}  // namespace

void Forwarder::receive(const Address& from, ByteView packet, Milliseconds now) {
    switch (type_of_packet(packet)) {
        case Type::knock:
            take_knock(from, packet, now);
            break;
        case Type::enter:
            take_entry(from, packet, now);
            break;
        case Type::status:
            take_status(from, packet, now);
            break;
        case Type::data:
            if (const auto sender = by_address_.find(from); sender != by_address_.end())
                take_data(*sender->second, packet.subspan(1), now);
            break;
        default:
            break;
    }
}

bool Forwarder::flush(Milliseconds now) {
    std::erase_if(holding_, [&](Member* member) {
        const Milliseconds period = way_to(*member, now).is_stream() ? stream_bundling_time : bundling_time;
        if (is_own_seat(*member) || member->downlink.has_some(now) || now - member->flushed >= period)
            release(*member, now);
        member->listed = !member->held.empty();
        return !member->listed;
    });
    return !holding_.empty();
}

void Forwarder::take_status(const Address& from, ByteView packet, Milliseconds now) {
    const auto found = members_.find(handle_of_status(packet));
    if (found == members_.end()) return;
    Member& member = found->second;
    const std::optional<Status> status = read_status(packet, member.hop);
    if (!status || (from.is_stream() && from.stream != member.stream) || !member.statuses.accept(status->count)) return;
    if (!is_own_seat(member) && !member.reports.take(1, now)) return;
    if (member.room == nullptr) {
        send_(from, write_goodbye(member.fate, member.hop));
        return;
    }
    acknowledge(member, from, *status, now);
    member.heard = now;
    obey(member, *status, now);
}

void Forwarder::acknowledge(Member& member, const Address& from, const Status& status, Milliseconds now) {
    const bool hears_udp = (status.flags & Status::hears_udp) != 0;
    Ack ack;
    if (from.is_stream()) {
        if (!hears_udp && status.count > member.routed_by) member.udp_until = 0;
        if (status.count % statuses_for_an_ack != 0) return;
    } else {
        ack.token = ByteReader(cookie(from, -1 - std::int64_t{member.handle})).get<std::uint64_t>();
        ack.bound = hears_udp && status.echo == ack.token;
        if (ack.bound && status.count > member.routed_by) {
            member.routed_by = status.count;
            bind(member, from);
            member.udp_until = now + udp_lease;
        }
    }
    send_(from, write_notice({++member.notices, ack}, member.hop));
}

void Forwarder::obey(Member& member, const Status& status, Milliseconds now) {
    Room& room = *member.room;
    if (room.host == &member) {
        for (Member* guest : room.members) guest->may_host |= std::ranges::contains(status.heirs, guest->id);
        for (const SeatId id : status.drops) {
            const auto guest = std::ranges::find(room.members, id, &Member::id);
            if (guest != room.members.end() && *guest != &member) remove(**guest, Goodbye::dropped, now);
        }
    }
    if ((status.flags & Status::leaves) != 0) {
        remove(member, Goodbye::left, now);
    } else if (status.roster != room.version) {
        if (member.reminders.take(1, now)) tell_roster(member, now);
    } else if ((status.flags & Status::claims_host) != 0 && member.may_host && !options_.direct) {
        const bool awake = now - swept_ < host_patience / 2 && now - woke_ >= host_patience;
        if (room.host != nullptr && !(awake && now - room.host->heard >= host_patience)) return;
        room.host = &member;
        ++room.epoch;
        announce(room, now);
    }
}

void Forwarder::take_data(Member& sender, ByteView pieces, Milliseconds now) {
    sender.heard = now;
    const std::vector<Member*>& members = sender.room->members;
    while (const std::optional<Piece> piece = take_piece(pieces)) {
        if (!is_own_seat(sender) && !sender.uplink.take(std::max(piece->sealed.size(), least_cost), now)) return;
        const auto found = std::ranges::find(members, piece->seat, [](const Member* one) { return short_id(one->id); });
        if (found == members.end() || *found == &sender) continue;
        Member& recipient = **found;
        if (!is_own_seat(recipient) && now - recipient.heard > listening_time) continue;

        if (!has_room_for(recipient.held, *piece)) release(recipient, now);
        append_piece(recipient.held, {short_id(sender.id), piece->sealed});
        if (!recipient.listed) holding_.push_back(&recipient);
        recipient.listed = true;
    }
}

void Forwarder::bind(Member& member, const Address& address) {
    unbind(member);
    member.udp = address;
    by_address_[address] = &member;
}

// The address may have passed to another member since.
void Forwarder::unbind(Member& member) {
    const auto bound = member.udp ? by_address_.find(*member.udp) : by_address_.end();
    if (bound != by_address_.end() && bound->second == &member) by_address_.erase(bound);
}

void Forwarder::release(Member& member, Milliseconds now) {
    if (member.held.empty()) return;
    const Address to = way_to(member, now);
    member.downlink.spend(member.held.size() + (to.is_stream() ? stream_overhead + tls_overhead : udp_overhead));
    member.flushed = now;
    send_(to, member.held);
    member.held.clear();
}

Address Forwarder::way_to(const Member& member, Milliseconds now) {
    return member.udp && (member.stream == 0 || now < member.udp_until) ? *member.udp
                                                                        : Address{.stream = member.stream};
}

}  // namespace rondo::detail::wire
