#include <algorithm>

#include <rondo/net/match.hpp>
#include <rondo/net/protocol/profiles.hpp>

// What every seat of a match sends and hears.
namespace rondo::detail {
namespace {

constexpr Duration duel_beat = 1_s / 60;   // between datagrams, while there are two seats that play
constexpr Duration party_beat = 1_s / 30;  // with more, so that a guest's line need carry little
constexpr Duration idle_beat = 100_ms;
constexpr Duration ping_interval = 500_ms;
constexpr Duration quiet = 2_s;
constexpr Duration input_horizon = 4_s;  // how far ahead of the confirmed tick a seat's controls are kept
constexpr Duration open_memory = 120_s;

constexpr double messages_in_a_burst = 2000;
constexpr double chunks_a_second = 600;
constexpr double chunks_in_a_burst = 64;

constexpr std::size_t largest_from_guest = max_profiles_size + 4096;
constexpr std::size_t largest_from_host = std::size_t{250} << 20;

std::uint16_t stamp_of(Duration time) { return static_cast<std::uint16_t>(time.flicks / (1_ms).flicks); }

}  // namespace

Match::Peer* Match::find(SeatId seat) {
    const auto found = peers_.find(seat);
    return found != peers_.end() ? &found->second : nullptr;
}

bool Match::is_live(const Peer& peer) const { return now_ - peer.heard < quiet; }

void Match::hear(TransportEvent event) {
    stale_ = true;
    switch (event.kind) {
        case TransportEvent::Kind::opened:
            self_ = event.seat;
            return;
        case TransportEvent::Kind::host:
            return change_host({event.epoch, event.seat});
        case TransportEvent::Kind::joined:
            peers_.try_emplace(event.seat,
                               Peer{.heard = now_, .predates_lock = !log_.lineup().locked, .guest = {.since = now_}});
            if (event.seat == term_.host) greet_host();
            return;
        case TransportEvent::Kind::left:
            peers_.erase(event.seat);
            if (event.seat == term_.host) host_.left_at = now_;
            if (event.seat == term_.host && !link_.can_migrate() && !closed_) closed_ = "the host has left";
            return;
        case TransportEvent::Kind::datagram:
            if (Peer* peer = find(event.seat)) {
                const std::optional<Datagram> datagram = Datagram::read(event.bytes);
                if (datagram && datagram->epoch == term_.epoch) hear(event.seat, *peer, *datagram);
            }
            return;
        case TransportEvent::Kind::closed:
            if (!closed_) closed_ = std::move(event.reason);
            return;
    }
}

// A link may grant any claim. A seat that has been out of touch cannot know who has joined meanwhile.
bool Match::may_host(SeatId seat) const {
    const bool in_touch =
        begun_ && !hosting() && now_ - frontier_moved_ < quiet && now_ - woke_at_ > quiet && !catching_up();
    return !in_touch || log_.lineup().find(seat) != nullptr || std::ranges::contains(forecast_.members, seat);
}

// Nothing that the old host has said counts any longer, but for the ticks that are confirmed here.
void Match::change_host(Term term) {
    if (!may_host(term.host)) return end("a seat that does not play has made itself the host");
    term_ = term;
    host_ = {.clock = host_.clock};
    if (begun_ && !host_.clock && !holding_) host_.clock = clock_.now();
    holding_ = false;
    finishing_since_.reset();
    log_.forget_host();
    const TickNumber lasting = log_.confirmed() + ticks_in(lasting_input);
    forget_others_controls(lasting);
    for (auto& [tick, input] : own_) input.ruled = false;
    for (auto& [seat, peer] : peers_) {
        peer.newest = std::min(peer.newest, lasting);
        if (seat == term.host) host_.lasting = std::min(peer.confirmed + ticks_in(lasting_input), lasting);
        peer.channel = {};
        peer.heard = seat == term.host ? now_ : peer.heard;
        peer.guest = {.since = now_, .earlier = peer.predates_lock || log_.lineup().find(seat) != nullptr};
    }
    hosting() ? take_over() : greet_host();
}

void Match::forget_others_controls(TickNumber last_kept) {
    log_.forget_controls(last_kept);
    for (auto own = own_.upper_bound(last_kept); own != own_.end(); ++own)
        log_.hear(own->first, self_, own->second.controls);
}

void Match::hear(SeatId from, Peer& peer, const Datagram& datagram) {
    peer.heard = now_;
    peer.stamp = slept_ ? std::nullopt : std::optional(datagram.stamp);
    peer.confirmed = datagram.confirmed;
    if (const auto trip = static_cast<std::uint16_t>(stamp_of(now_) - datagram.echo.value_or(0));
        datagram.echo && !slept_ && trip < 10'000)
        peer.round_trip.add(1_ms * trip, now_);
    if (datagram.gap) peer.gap = datagram.gap;

    const bool from_host = from == term_.host;
    if (hosting()) peer.guest.has_all |= datagram.last;
    if (from_host && host_.welcomed) hear_verdict(peer, datagram);
    if (datagram.run && begun_) hear(from, peer, *datagram.run);
    if (!hosting() && !from_host) return;
    if (datagram.ack) peer.channel.take_in(*datagram.ack);
    if (!datagram.chunk) return;
    peer.channel.take_in(*datagram.chunk);
    read_messages(from);
}

// They are filed under the seat that the link names, so nobody can give another's input.
void Match::hear(SeatId from, Peer& peer, const Datagram::Run& run) {
    if (hosting() && !peer.guest.earlier && peer.guest.players.empty()) return;
    if (log_.open_ticks() > ticks_in(open_memory)) return;
    const TickNumber known = std::max(log_.confirmed(), host_.confirmed);
    for (std::size_t i = 0; i < run.ticks.size(); ++i) {
        const TickNumber tick = run.first + i;
        if (tick > known + ticks_in(input_horizon)) return;
        peer.newest = std::max(peer.newest, tick);
        if (tick <= log_.confirmed() || tick + ticks_in(input_horizon) < known) continue;
        log_.hear(tick, from, run.ticks[i]);
        if (from == term_.host) log_.open(tick).ruled = ((run.ruled >> i) & 1) != 0;
    }
}

void Match::read_messages(SeatId from) {
    while (Peer* peer = find(from)) {
        const auto& finding = peer->guest.finding;
        const std::size_t limit =
            !hosting() ? largest_from_host : largest_from_guest + (finding ? 2 * finding->hosts.size() : 0);
        const Expected<std::optional<Bytes>> bytes = peer->channel.receive(limit);
        if (bytes && !*bytes) return;
        const bool floods = hosting() && --peer->guest.message_credit < -messages_in_a_burst;
        // After a refusal it may be another version's, which cannot be read.
        if (bytes && !floods && hosting() && peer->guest.stage == Guest::Stage::refused) continue;

        std::optional<MatchMessage> message = bytes && !floods ? read_match_message(**bytes) : std::nullopt;
        if (message && (hosting() ? hear_guest(from, *peer, *std::move(message)) : hear_host(*std::move(message))))
            continue;
        if (!hosting()) return end("the host has sent what this game cannot read");
        log_line("warning: a guest has sent too much, or what no game would, and is removed");
        return drop(from);
    }
}

std::optional<Duration> Match::beat_interval(SeatId seat, const Peer& peer) const {
    const bool it_plays = hosting() ? !peer.guest.players.empty() || log_.lineup().find(seat) != nullptr
                                    : seat == term_.host || std::ranges::contains(forecast_.members, seat);
    if (hosting() && !it_plays && peer.guest.stage != Guest::Stage::admitted) return {};
    if (!hosting() && seat != term_.host && (!it_plays || players_.empty())) return {};
    if (!it_plays || players_.empty() || !is_live(peer)) return idle_beat;
    return std::max(forecast_.members.size() <= 2 ? duel_beat : party_beat, 1_s / shown_.tick_rate());
}

void Match::send(Duration elapsed) {
    bulk_credit_ = std::min(bulk_credit_ + chunks_a_second * elapsed.seconds(), chunks_in_a_burst);
    const Duration half_tick = 0.5_s / shown_.tick_rate();
    for (auto& [seat, peer] : peers_) {
        // As soon after a tick's input as the interval allows.
        const std::optional<Duration> interval = beat_interval(seat, peer);
        const bool has_input = next_input_ > peer.unsent.front();
        if (interval && now_ - peer.beaten >= (has_input ? *interval - half_tick : *interval + half_tick))
            send_beat(seat, peer);

        // Short messages are never held up by another seat's download.
        const auto most = std::max<std::size_t>(static_cast<std::size_t>(bulk_credit_),
                                                peer.channel.backlog() <= 2 * Channel::max_chunk ? 2 : 0);
        if (is_live(peer) || seat == term_.host) {
            for (Channel::Chunk& chunk : peer.channel.take_due(now_, peer.round_trip.get(), most)) {
                bulk_credit_ = std::max(bulk_credit_ - 1, 0.0);
                send(seat, peer, {.ack = peer.channel.take_ack(), .chunk = std::move(chunk)});
            }
        }
        if (std::optional<Channel::Ack> ack = peer.channel.take_ack()) send(seat, peer, {.ack = std::move(ack)});
    }
    link_.flush();
}

void Match::send_beat(SeatId to, Peer& peer) {
    peer.beaten = now_;
    Datagram beat{.ack = peer.channel.take_ack()};
    if (next_input_ > 0 && (!hosting() || !peer.guest.players.empty() || peer.guest.earlier)) {
        // A seat whose clock stands still goes on repeating its last few.
        const TickNumber ticks =
            std::clamp<TickNumber>(next_input_ - peer.unsent.back(), repeats, Datagram::Run::most_ticks);
        beat.run = own_run(next_input_ - std::min(next_input_, ticks), next_input_ - 1);
    }
    std::shift_right(peer.unsent.begin(), peer.unsent.end(), 1);
    peer.unsent.front() = next_input_;
    const Member* member = log_.lineup().find(to);
    if ((member != nullptr && !member->away) || std::ranges::contains(forecast_.awaited, to)) {
        TickNumber lacking = log_.confirmed() + forecast_.sure + 1;
        while (log_.has_controls(lacking, to)) ++lacking;
        if (lacking < peer.newest) beat.gap = lacking;
    }

    if (hosting()) {
        beat.verdict = {holding_ ? std::nullopt : std::optional(clock_.now()), amended_, log_.hash(log_.confirmed())};
        beat.last = at_last_tick();
        if (now_ - peer.pinged >= ping_interval) {
            beat.pings = pings_;
            peer.pinged = now_;
        }
    } else {
        beat.last = host_.last && log_.confirmed() >= host_.confirmed && !desynced_ && peer.channel.backlog() == 0;
    }
    send(to, peer, std::move(beat));

    if (const std::optional<TickNumber> gap = std::exchange(peer.gap, {})) {
        if (auto run = own_run(*gap, *gap + Datagram::Run::most_ticks - 1))
            send(to, peer, {.run = std::move(run)}, true);
    }
}

// The longest that ends as near to `last` as can be.
std::optional<Datagram::Run> Match::own_run(TickNumber first, TickNumber last) const {
    if (!hosting() && !host_.welcomed) last = std::min(last, host_.lasting);
    Datagram::Run run;
    for (auto own = own_.lower_bound(first); own != own_.end() && own->first <= last; ++own) {
        if (own->first != run.first + run.ticks.size()) run = {own->first};
        run.ruled |= std::uint64_t{own->second.ruled ? 1U : 0U} << run.ticks.size();
        run.ticks.push_back(own->second.controls);
    }
    if (run.ticks.empty()) return {};
    return run;
}

void Match::send(SeatId to, Peer& peer, Datagram datagram, bool keep_oldest) {
    datagram.epoch = term_.epoch;
    datagram.stamp = stamp_of(now_);
    if (peer.stamp && now_ - peer.heard < ping_interval)
        datagram.echo = static_cast<std::uint16_t>(*peer.stamp + stamp_of(now_) - stamp_of(peer.heard));
    datagram.confirmed = log_.confirmed();
    Bytes bytes = datagram.write();
    // Much typing makes a run long.
    while (bytes.size() > Transport::max_datagram && datagram.run && datagram.run->ticks.size() > 1) {
        Datagram::Run& run = *datagram.run;
        run.ticks.erase(keep_oldest ? run.ticks.end() - 1 : run.ticks.begin());
        run.first += keep_oldest ? 0 : 1;
        run.ruled >>= keep_oldest ? 0 : 1;
        bytes = datagram.write();
    }
    if (bytes.size() <= Transport::max_datagram) link_.send(to, bytes);
}

}  // namespace rondo::detail
