#include <rondo/link/protocol/forwarder.hpp>

namespace rondo::detail::wire {
namespace {

// A UDP address's cookie is good for the period in which it was made, and the next.
constexpr Milliseconds cookie_period = 15'000;
// One who entered by UDP is remembered until its cookie is stale, so that its entry cannot be replayed.
constexpr Milliseconds remembering_time = 2 * cookie_period;
constexpr std::size_t max_remembered = 1024;

}  // namespace

void Forwarder::greet(std::uint64_t stream) {
    greeted_.insert(stream);
    const Address to{.stream = stream};
    send_(to, write_challenge({.forwarder = public_key_, .cookie = cookie(to, 0)}));
}

void Forwarder::lose(std::uint64_t stream, Milliseconds now) {
    greeted_.erase(stream);
    const auto member = by_address_.find({.stream = stream});
    if (member != by_address_.end()) remove(*member->second, Goodbye::left, now);
}

void Forwarder::sweep(Milliseconds now) {
    if (now - swept_ >= host_patience / 2) woke_ = now;
    swept_ = now;
    if (!options_.direct) return;
    for (auto& [handle, member] : members_) {
        if (member.room != nullptr && member.stream == 0 && now - std::max(member.heard, woke_) > longest_silence)
            remove(member, Goodbye::silent, now);
    }
    std::erase_if(members_, [&](const auto& one) {
        return one.second.room == nullptr && now - one.second.heard > remembering_time;
    });
}

Token Forwarder::cookie(const Address& address, std::int64_t salt) const {
    ByteWriter context;
    context.put(address.stream);
    context.put(address.port);
    context.put(address.ip);
    context.put(salt);
    return shortened(keyed_hash(cookie_key_, context.take()));
}

void Forwarder::take_knock(const Address& from, ByteView packet, Milliseconds now) {
    if (!options_.direct || from.is_stream() || packet.size() < knock_size) return;
    send_(from, write_challenge({.forwarder = public_key_, .cookie = cookie(from, now / cookie_period)}));
}

void Forwarder::take_entry(const Address& from, ByteView packet, Milliseconds now) {
    const std::optional<Entry> entry = read_entry(packet);
    if (!entry) return;
    if (from.is_stream()) {
        if (greeted_.erase(from.stream) == 0 || entry->cookie != cookie(from, 0)) return;
    } else {
        const std::int64_t period = now / cookie_period;
        const auto has_cookie = [&](std::int64_t of) { return of >= 0 && entry->cookie == cookie(from, of); };
        if (!options_.direct || !(has_cookie(period) || has_cookie(period - 1))) return;
        for (auto& [handle, member] : members_) {
            if (member.key != entry->seat) continue;
            // The answer was lost.
            if (!proves_entry(packet, member.hop) || !member.reminders.take(1, now)) return;
            member.room != nullptr ? tell_roster(member, now) : send_(from, write_goodbye(member.fate, member.hop));
            return;
        }
        if (!udp_entries_.take(1, now)) return;
    }

    const auto with_seat = shared_secret(secret_key_, entry->seat);
    const auto with_room = shared_secret(secret_key_, entry->room);
    if (!with_seat || !with_room) return;
    const Key hop = hop_key(*entry, *with_seat, *with_room);
    if (!proves_entry(packet, hop)) return;
    if (const std::optional<Goodbye> reason = refusal(*entry, from)) {
        send_(from, write_goodbye(*reason, hop));
    } else {
        seat(*entry, hop, from, now);
    }
}

std::optional<Goodbye> Forwarder::refusal(const Entry& entry, const Address& from) const {
    const auto room = rooms_.find(entry.room);
    if (entry.role == Role::founder) {
        if (room != rooms_.end() || !from.is_stream()) return Goodbye::no_room;
        if (rooms_.size() >= options_.max_rooms) return Goodbye::relay_full;
        return std::nullopt;
    }
    if (room == rooms_.end()) return Goodbye::no_room;
    const bool spent =
        room->second.last_id > UINT32_MAX - 256 || (options_.direct && members_.size() >= max_remembered);
    if (spent || room->second.members.size() >= Transport::max_seats) return Goodbye::room_full;
    return std::nullopt;
}

void Forwarder::seat(const Entry& entry, const Key& hop, const Address& from, Milliseconds now) {
    Room& room = rooms_.try_emplace(entry.room, Room{.name = entry.room}).first->second;
    const auto is_alike = [&](const Member* other) { return short_id(other->id) == short_id(room.last_id); };
    for (++room.last_id; std::ranges::any_of(room.members, is_alike);) ++room.last_id;
    auto handle = make_random<std::uint32_t>();
    while (members_.contains(handle)) ++handle;

    Member& member = members_[handle] = {.handle = handle,
                                         .key = entry.seat,
                                         .hop = hop,
                                         .room = &room,
                                         .id = room.last_id,
                                         .may_host = entry.role == Role::founder,
                                         .stream = from.stream,
                                         .heard = now};
    if (from.is_stream()) {
        by_address_[from] = &member;
    } else {
        bind(member, from);
    }
    room.members.push_back(&member);
    if (entry.role == Role::founder) room.host = &member;
    announce(room, now);
}

void Forwarder::remove(Member& member, Goodbye reason, Milliseconds now) {
    Room& room = *member.room;
    // The last words of the one who goes must come before the news of that.
    for (Member* each : room.members) release(*each, now);
    if (room.host == &member) room.host = nullptr;
    dismiss(member, reason, now);
    while (options_.direct && room.host == nullptr && !room.members.empty())
        dismiss(*room.members.back(), Goodbye::host_left, now);
    if (room.members.empty()) {
        rooms_.erase(rooms_.find(room.name));
    } else {
        announce(room, now);
    }
}

void Forwarder::dismiss(Member& member, Goodbye reason, Milliseconds now) {
    if (reason != Goodbye::left) {
        // A host that has left is not there to be asked again.
        const Address to = member.stream != 0 ? Address{.stream = member.stream} : *member.udp;
        for (int copies = reason == Goodbye::host_left ? 3 : 1; copies > 0; --copies)
            send_(to, write_goodbye(reason, member.hop));
    }
    std::erase(member.room->members, &member);
    std::erase(holding_, &member);
    unbind(member);
    member.room = nullptr;
    member.fate = reason;
    member.heard = now;
    if (member.stream == 0) return;
    by_address_.erase({.stream = member.stream});
    members_.erase(members_.find(member.handle));
}

void Forwarder::announce(Room& room, Milliseconds now) {
    ++room.version;
    for (Member* member : room.members) {
        // One that is not listening asks for it when it wakes.
        if (now - member->heard <= listening_time || is_own_seat(*member)) tell_roster(*member, now);
    }
}

void Forwarder::tell_roster(Member& member, Milliseconds now) {
    const Room& room = *member.room;
    Roster roster{room.version, member.handle, options_.udp_port, member.id, room.host != nullptr ? room.host->id : 0,
                  room.epoch};
    for (const Member* each : room.members) roster.seats.push_back({each->id, each->key});
    send_(way_to(member, now), write_notice({++member.notices, std::move(roster)}, member.hop));
}

}  // namespace rondo::detail::wire
