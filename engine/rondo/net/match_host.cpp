#include <algorithm>

#include <rondo/net/match.hpp>
#include <rondo/world/scene_stack.hpp>

// The host's rulings, and how it confirms a tick.
namespace rondo::detail {
namespace {

constexpr Duration patience = 300_ms;  // for how long one seat may keep the others waiting
// A seat that keeps falling silent must be on time for longer each time before the others wait for it again.
constexpr Duration first_probation = 100_ms;
constexpr Duration longest_probation = 8_s;
constexpr Duration forgiveness = 30_s;
constexpr Duration introduction = 500_ms;  // until a newcomer hears from the other guests, the host tells it all
constexpr Duration time_to_load = 30_s;
constexpr Duration dead_line = 400_ms;  // a relay says something more often than this
constexpr Duration push_interval = 100_ms;
constexpr std::size_t full_channel = std::size_t{1} << 20;  // a guest with more to come must ask for what it misses
constexpr Duration longest_farewell = 5_s;

}  // namespace

void Match::take_over() {
    if (!begun_ && !setup_.founds) return end("the host has left");
    if (!begun_) {
        log_.begin_at(shown_.ticks(), {.view = setup_.view});
        clock_.set(static_cast<double>(shown_.ticks()));
        served_to_ = shown_.ticks();
        holding_ = true;
        begin({every_player.begin(), every_player.begin() + setup_.local_players});
        return;
    }
    const Member* own = log_.lineup().find(self_);
    if (own == nullptr) return end("the host has left");
    desynced_ = false;
    clock_.set(clock_.now());  // it is steered no longer
    locked_ = announced_lock_ = log_.lineup().locked;
    announced_preferences_.reset();
    news_ruled_ = own->news_taken;
    amended_ = ~std::uint32_t{0};
    for (TickNumber tick = log_.confirmed() + 1; tick < next_input_; ++tick) {
        log_.hear(tick, self_, own_.try_emplace(tick, Controls(players_.size())).first->second.controls);
        log_.open(tick).ruled = false;
    }
    if (Peer* old_host = find(log_.lineup().term.host)) old_host->guest.debt = 2 * patience;
}

// A ruling is announced with the host's own input, so that the guests can predict with it.
void Match::rule(TickNumber tick, const SeatInput& own) {
    Ruling ruling;
    if (!announced_preferences_ && !plays()) {
        ruling.term = term_;
        ruling.joined.push_back({self_, players_});
    }
    if (std::exchange(announced_lock_, locked_) != locked_) ruling.locked = locked_;
    if (announced_preferences_ != own.preferences) ruling.preferences = announced_preferences_ = own.preferences;
    for (const messages::News& news : news_) {
        if (news.serial <= news_ruled_) continue;
        news_ruled_ = news.serial;
        ruling.taken.push_back({self_, news.serial});
        ruling.replies.insert(ruling.replies.end(), news.replies.begin(), news.replies.end());
        ruling.settings.insert(ruling.settings.end(), news.settings.begin(), news.settings.end());
    }
    ruling.loaded = groups_;
    for (auto& [seat, peer] : peers_) rule_on(seat, peer, tick, ruling);

    TickLog::Open& open = log_.open(tick);
    open.ruled = own_[tick].ruled = !ruling.empty();
    if (ruling.empty()) return;
    const Bytes notice = write_match_message(messages::Notice{tick, ruling});
    open.heard.ruling = std::make_shared<const Ruling>(std::move(ruling));
    for (auto& [seat, peer] : peers_) {
        if (!peer.guest.players.empty() && is_live(peer) && peer.channel.backlog() < full_channel)
            peer.channel.send(notice);
    }
}

void Match::rule_on(SeatId seat, Peer& peer, TickNumber tick, Ruling& ruling) {
    Guest& guest = peer.guest;
    const Member* member = log_.lineup().find(seat);
    const bool on_its_way = guest.ruled_at > log_.confirmed();
    // It comes in at a moment when nobody would wait for it, after a time in which nobody would have waited long.
    const bool timely = peer.newest > 0 && peer.newest + policy_.full_window() >= clock_tick();
    const bool steady = peer.newest + policy_.full_window() + ticks_in(patience / 2) >= clock_tick();
    guest.steady_since = steady ? guest.steady_since.value_or(now_) : std::optional<Duration>();
    if (!on_its_way && !guest.players.empty() && (member == nullptr || member->away) && timely &&
        now_ - *guest.steady_since >= guest.probation) {
        guest.ruled_at = tick;
        guest.push_until = member == nullptr ? tick + ticks_in(introduction) : guest.push_until;
        guest.debt = {};
        if (member != nullptr) ruling.back.push_back(seat);
        if (member == nullptr) ruling.joined.push_back({seat, guest.players});
        std::ranges::move(std::exchange(guest.profiles, {}), std::back_inserter(ruling.profiles));
    }
    if (member == nullptr && guest.ruled_at == 0) return;

    // One that takes too long is left behind, and is away until it has the group.
    const auto lacks = [&](std::uint64_t group) { return !std::ranges::contains(guest.groups, group); };
    const bool holds_up = (member == nullptr || !member->away) && std::ranges::any_of(groups_, lacks);
    guest.lacks_group_since = holds_up ? guest.lacks_group_since.value_or(now_) : std::optional<Duration>();
    if (holds_up && now_ - *guest.lacks_group_since < time_to_load) std::erase_if(ruling.loaded, lacks);
    for (; !guest.news.empty() && guest.news_credit > 0; guest.news.pop_front()) {
        messages::News& news = guest.news.front();
        guest.news_credit -= static_cast<double>(size_of(news));
        guest.news_bytes -= size_of(news);
        ruling.taken.push_back({seat, news.serial});
        for (Reply& reply : news.replies) {
            const bool its_own = std::ranges::contains(guest.players, reply.player) && !is_reserved(reply) &&
                                 reply.type != restored_reply().type;
            if (its_own) ruling.replies.push_back(std::move(reply));
        }
    }
}

// What could not be foreseen is added now: that a seat's input has run out.
std::optional<TickRecord> Match::decide() {
    const TickNumber tick = log_.confirmed() + 1;
    if (tick >= next_input_) return {};
    const std::shared_ptr<const Ruling> announced = log_.open(tick).heard.ruling;
    Lineup after{.term = log_.lineup().term, .members = log_.lineup().members};
    if (announced) after.apply(*announced);

    Ruling amendment;
    if (after.term != term_) amendment.term = term_;
    for (const Member& member : after.members) {
        const Peer* peer = find(member.seat);
        if (member.seat == self_ || (!member.away && log_.has_controls(tick, member.seat))) continue;
        if (peer == nullptr) {
            amendment.left.push_back(member.seat);
        } else if (!member.away) {
            // If even the relay is silent, it is this seat that is cut off, and another is about to take its place.
            const bool cut_off = link_.can_migrate() && received_ > 0 && now_ - link_heard_ > dead_line;
            if (peer->guest.debt < patience || cut_off) return {};
            amendment.away.push_back(member.seat);
        }
    }
    amends_ = !amendment.empty();
    if (!amends_) return log_.complete(announced);

    for (const SeatId seat : amendment.away) {
        Guest& guest = find(seat)->guest;
        const bool again = guest.probation > Duration{} && now_ - guest.last_away < forgiveness;
        guest.probation = again ? std::min(4 * guest.probation, longest_probation) : first_probation;
        guest.last_away = now_;
        guest.steady_since.reset();
    }
    Ruling ruling = announced ? *announced : Ruling();
    if (amendment.term) ruling.term = amendment.term;
    ruling.away = std::move(amendment.away);
    ruling.left = std::move(amendment.left);
    return log_.complete(std::make_shared<const Ruling>(std::move(ruling)));
}

// A player has all that it needs for most ticks. Spectators and newcomers are sent every one.
void Match::publish() {
    const TickNumber tick = log_.confirmed();
    amended_ = 2 * amended_ + (amends_ ? 1 : 0);
    for (auto& [seat, peer] : peers_) {
        Guest& guest = peer.guest;
        if (guest.stage != Guest::Stage::admitted) continue;
        const bool has_controls = log_.lineup().find(seat) != nullptr && tick > guest.push_until;
        if (!is_live(peer) || peer.channel.backlog() > full_channel || (has_controls && !amends_)) {
            guest.pushed = tick;
        } else if (!guest.players.empty() || tick - guest.pushed >= ticks_in(push_interval)) {
            send_records(peer, guest.pushed + 1, false);
        }
    }
}

void Match::finish_hosting() {
    if (closed_) return end(*closed_);
    if (!at_last_tick()) return;
    if (!finishing_since_) finishing_since_ = now_;
    bool waits = false;
    for (auto& [seat, peer] : peers_) {
        if (peer.guest.stage != Guest::Stage::admitted || peer.guest.has_all || !is_live(peer)) continue;
        if (peer.guest.pushed < log_.confirmed()) send_records(peer, peer.guest.pushed + 1, false);
        waits = true;
    }
    if (!waits || now_ - *finishing_since_ > longest_farewell) end({}, false);
}

}  // namespace rondo::detail
