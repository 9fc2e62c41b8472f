#include <algorithm>

#include <rondo/net/match.hpp>
#include <rondo/world/stored_game.hpp>

// A seat that follows a host.
namespace rondo::detail {
namespace {

constexpr Duration time_to_answer = 120_s;  // a host that has shared a link is often in another tab
constexpr Duration time_to_find_host = 15_s;
constexpr Duration silent_host = 1_s;        // after this a guest asks to take its place
constexpr Duration departed_host = 200_ms;   // time to hear how far the other guests have got
constexpr Duration turn_to_claim = 500_ms;   // for each guest that has a better claim
constexpr Duration reordering = 60_ms;       // what a confirmed tick lacks may still come within this
constexpr Duration between_pushes = 500_ms;  // likewise, for a seat that is sent every tick
constexpr Duration longest_catch_up = 3_s;   // of running ticks; if that would take longer, it asks for the world
constexpr Duration time_to_report = 2_s;
constexpr std::size_t hashes_in_a_report = 512;

}  // namespace

void Match::tell_host(const MatchMessage& message) {
    if (Peer* host = find(term_.host)) host->channel.send(write_match_message(message));
}

void Match::greet_host() {
    if (find(term_.host) == nullptr) return;
    Expected<Blob> profiles = seat_.profiles();
    if (!profiles) return end(profiles.error().message);
    tell_host(setup_.version);
    tell_host(
        messages::Hello{.players = static_cast<std::uint8_t>(setup_.local_players),
                        .wanted = static_cast<std::int8_t>(players_.empty() ? setup_.wanted_player : players_.front()),
                        .profiles = *std::move(profiles),
                        .tick = begun_ && !desynced_ ? std::optional(log_.confirmed()) : std::nullopt,
                        .term = log_.lineup().term});
    if (!groups_.empty()) tell_host(messages::Groups{groups_});
    std::erase_if(news_, [](const messages::News& news) { return size_of(news) > max_news; });
    for (const messages::News& news : news_) tell_host(news);
}

void Match::hear_verdict(const Peer& host, const Datagram& datagram) {
    if (datagram.pings) pings_ = *datagram.pings;
    if (!datagram.verdict) return;
    const auto& [clock, amended, hash] = *datagram.verdict;
    const TickNumber tick = datagram.confirmed;
    if (clock) {
        const double reading = *clock + clock_.ticks_in(host.round_trip.get() / 2);
        if (!host_.clock) clock_.set(reading);
        host_.clock = std::max(reading, host_.clock.value_or(0));
        host_.reading = std::max(reading, host_.reading.value_or(0));
    }
    host_.last |= datagram.last;
    host_.confirmed = std::max(host_.confirmed, tick);
    if (hash && tick <= log_.confirmed()) check_hash(tick, *hash);
    if (tick <= log_.confirmed() || log_.open_ticks() > ticks_in(120_s)) return;

    log_.open(tick).hash = hash;
    for (TickNumber back = 0; back < std::min<TickNumber>(32, tick - log_.confirmed()); ++back) {
        if (((amended >> back) & 1) == 0) log_.open(tick - back).as_announced = true;
    }
}

bool Match::hear_host(MatchMessage message) {
    if (auto* refusal = std::get_if<messages::Refusal>(&message)) {
        end(std::move(refusal->why));
    } else if (auto* welcome = std::get_if<messages::Welcome>(&message)) {
        host_.awaits_answer = false;
        if (welcome->world.empty()) {
            if (!begun_) return false;
            begin(std::move(welcome->players));
            note_welcome(find(term_.host)->confirmed);
            return true;
        }
        const Expected<StoredGame> stored = open_stored(welcome->world.bytes());
        if (!stored || stored->record.tick > last_possible_tick) return false;
        host_.world_tick = stored->record.tick;
        host_.confirmed = std::max(host_.confirmed, host_.world_tick);
        host_.world = std::move(*welcome);
        take_world();
    } else if (auto* notice = std::get_if<messages::Notice>(&message)) {
        if (log_.open_ticks() <= ticks_in(120_s) && (notice->tick > log_.confirmed() || host_.world))
            log_.open(notice->tick).heard.ruling = std::make_shared<const Ruling>(std::move(notice->ruling));
    } else if (const auto* sent = std::get_if<messages::Records>(&message)) {
        std::optional<std::vector<TickRecord>> records = read_records(sent->ticks.bytes());
        if (!records || sent->first > last_possible_tick) return false;
        host_.awaits_answer = host_.awaits_answer && !sent->answer;
        for (TickNumber tick = sent->first; TickRecord& record : *records) {
            const bool wanted = tick == log_.confirmed() + 1 || sent->answer || log_.open_ticks() <= ticks_in(120_s);
            if (tick > log_.confirmed() && wanted) log_.open(tick).final = std::move(record);
            host_.confirmed = std::max(host_.confirmed, tick++);
        }
    } else {
        return false;
    }
    return true;
}

// A host that took over after a long sleep has an old world, and this seat may have given input for minutes past that.
void Match::note_welcome(TickNumber hosts_tick) {
    const TickNumber lasting = std::max(hosts_tick + ticks_in(lasting_input), host_.lasting);
    if (std::exchange(host_.welcomed, true) || next_input_ <= lasting + 1) return;
    next_input_ = lasting + 1;
    own_.erase(own_.upper_bound(lasting), own_.end());
    forget_others_controls(lasting);
    for (auto& [seat, peer] : peers_) peer.unsent = {};
    served_to_ = std::min(served_to_, lasting);
    stalled_to_ = 0;
    clock_.set(*(host_.clock = static_cast<double>(hosts_tick)));
}

// Only confirmed ticks are hashed, so a guess that is yet to be put right is never taken for a desync.
void Match::check_hash(TickNumber tick, std::uint32_t hosts) {
    const std::optional<std::uint32_t> own = log_.hash(tick);
    if (own == hosts) verified_ = std::max(verified_, tick);
    if (own && own != hosts) report_desync();
}

void Match::report_desync() {
    if (host_.world || std::exchange(desynced_, true)) return;
    stats_.desyncs += 1;
    messages::Desync report{log_.confirmed()};
    while (report.hashes.size() < hashes_in_a_report && log_.hash(report.last - report.hashes.size()))
        report.hashes.push_back(*log_.hash(report.last - report.hashes.size()));
    tell_host(report);
}

void Match::take_world() {
    if (!host_.world) return;
    const bool heals = host_.world->desync && begun_;
    if (heals && log_.confirmed() < host_.world_tick && !confirmed().finished() && log_.next_confirmed()) return;
    if (!has_groups(host_.world->world, {})) return;
    messages::Welcome welcome = *std::exchange(host_.world, {});
    World world = shown_.blank();
    if (const auto read = world.adopt(welcome.world.bytes()); !read)
        return end(format_text("the host's game cannot be loaded: {}", read.error().message));

    if (heals) {
        const Blob own = confirmed().store().value_or(Blob());
        const int player = players_.empty() ? -1 : players_[0];
        const std::string fields = seat_.on_desync({*welcome.desync, world.ticks(), player, welcome.world, own});
        tell_host(messages::Evidence{own.size() <= 2 * welcome.world.size() ? own : Blob(),
                                     fields.substr(0, longest_finding)});
    }
    const bool in_place = begun_ && world.ticks() == log_.confirmed();
    if (!begun_) served_to_ = world.ticks();
    begin(std::move(welcome.players));
    if (ending_) return;
    seat_.before_jump(confirmed());
    if (!in_place) runner_.drop_guesses();
    runner_.edit_confirmed() = std::move(world);
    seat_.after_jump(confirmed(), in_place ? MatchSeat::Jump::heal : MatchSeat::Jump::skip);
    runner_.note_jump();

    log_.begin_at(host_.world_tick, std::move(welcome.lineup));
    // What it has heard under the old host may be given afresh.
    if (!host_.welcomed) log_.forget_controls(log_.confirmed());
    note_welcome(log_.confirmed());
    for (auto own = own_.upper_bound(log_.confirmed()); own != own_.end(); ++own)
        log_.hear(own->first, self_, own->second.controls);
    if (clock_tick() < log_.confirmed()) clock_.set(static_cast<double>(log_.confirmed()));
    verified_ = log_.confirmed();
    desynced_ = false;
    stale_ = true;
}

void Match::ask_for_ticks() {
    const TickNumber behind = host_.confirmed - std::min(host_.confirmed, log_.confirmed());
    const bool too_far = policy_.cost() * static_cast<double>(behind) > longest_catch_up;
    if (behind == 0 || desynced_ || host_.world || at_last_tick() || (!too_far && log_.next_confirmed())) {
        host_.blocked_since.reset();
        return;
    }
    if (!host_.blocked_since) host_.blocked_since = now_;
    if (now_ - *host_.blocked_since < (plays() ? reordering : between_pushes)) return;
    if (!std::exchange(host_.awaits_answer, true)) tell_host(messages::Want{log_.confirmed() + 1, too_far});
}

// The guest that has confirmed the most asks first, so that no other has to go back on a tick.
void Match::watch_host() {
    const Peer* host = find(term_.host);
    if (self_ == 0) return;  // the link has its own limit
    if (host == nullptr && !host_.left_at) host_.left_at = now_;
    const Duration silence = now_ - (host != nullptr ? host->heard : *host_.left_at);
    if (host == nullptr && silence > time_to_find_host) return end("the host has left", !begun_);
    if (!begun_ && silence > time_to_answer) return end("the host does not answer");
    if (!link_.can_migrate() || !plays() || at_last_tick()) return;

    int better_claims = desynced_ ? max_players : 0;
    for (const auto& [seat, peer] : peers_) {
        const bool ahead = peer.confirmed > log_.confirmed() || (peer.confirmed == log_.confirmed() && seat < self_);
        better_claims += ahead && seat != term_.host && is_live(peer) && log_.lineup().find(seat) != nullptr ? 1 : 0;
    }
    if (silence > (host != nullptr ? silent_host : departed_host) + turn_to_claim * better_claims) link_.claim_host();
}

void Match::finish_following() {
    if (!begun_) return closed_ ? end(*closed_) : watch_host();
    if (confirmed().finished() && host_.confirmed > log_.confirmed()) report_desync();
    const Peer* host = find(term_.host);
    const bool deserted = closed_ || host == nullptr;
    const bool sound = !desynced_ && !host_.world && (!confirmed().finished() || verified_ == log_.confirmed());
    const bool ended_by_host = host_.last && log_.confirmed() >= host_.confirmed && !link_.can_migrate();

    if ((at_last_tick() || ended_by_host) && (sound || deserted)) {
        // A report of a desync may be on its way.
        if (!finishing_since_) finishing_since_ = now_;
        if (deserted || host->channel.backlog() == 0 || now_ - *finishing_since_ > time_to_report)
            end(at_last_tick() ? "" : "the host has ended the match", false);
    } else if (closed_) {
        if (desynced_ || !log_.next_confirmed()) end(*closed_);
    } else {
        ask_for_ticks();
        watch_host();
    }
}

}  // namespace rondo::detail
