#include <algorithm>

#include <rondo/net/match.hpp>
#include <rondo/net/protocol/profiles.hpp>

// The host and each of its guests: who comes in, what they may say, and what they are sent to keep up.
namespace rondo::detail {
namespace {

constexpr std::ptrdiff_t most_spectators = 14;  // so that the link has room for all players, and one to be refused
constexpr Duration time_to_greet = 15_s;
constexpr Duration time_to_play = 30_s;
constexpr Duration time_to_download = 600_s;
constexpr Duration time_to_hear_refusal = 2_s;
constexpr Duration serving_interval = 250_ms;  // between backlogs for one guest; worlds are four times as rare
constexpr Duration asking_again = 1_s;
constexpr Duration long_push = 15_s;
constexpr std::size_t clear_channel = std::size_t{64} << 10;
constexpr std::size_t most_queued_news = 8 * Match::max_news;
constexpr std::size_t most_groups = 4096;

}  // namespace

bool Match::hear_guest(SeatId from, Peer& peer, MatchMessage message) {
    using Stage = Guest::Stage;
    Guest& guest = peer.guest;
    if (const auto* version = std::get_if<GameVersion>(&message);
        version != nullptr && guest.stage == Stage::new_here) {
        guest.stage = Stage::greeted;
        if (std::string why = version_refusal(setup_.version, *version); !why.empty()) refuse(peer, std::move(why));
        return true;
    }
    if (const auto* hello = std::get_if<messages::Hello>(&message); hello != nullptr && guest.stage == Stage::greeted) {
        admit(from, peer, *hello);
        return true;
    }
    if (guest.stage != Stage::admitted) return false;

    if (auto* news = std::get_if<messages::News>(&message)) {
        if (guest.players.empty() || size_of(*news) > max_news) return false;
        if (news->serial <= guest.news_heard) return true;
        guest.news_heard = news->serial;
        guest.news_bytes += size_of(*news);
        guest.news.push_back(std::move(*news));
        return guest.news_bytes <= most_queued_news;
    }
    if (auto* groups = std::get_if<messages::Groups>(&message)) {
        guest.groups = std::move(groups->ready);
        return guest.groups.size() <= most_groups;
    }
    if (const auto* want = std::get_if<messages::Want>(&message)) {
        guest.want = *want;
    } else if (auto* desync = std::get_if<messages::Desync>(&message)) {
        guest.desync = std::move(*desync);
    } else if (auto* evidence = std::get_if<messages::Evidence>(&message); evidence != nullptr && guest.finding) {
        guest.finding->guests = std::move(evidence->world);
        guest.finding->fields = evidence->fields.substr(0, longest_finding);
        seat_.on_desync(*std::exchange(guest.finding, {}));
    } else {
        return false;
    }
    return true;
}

// Player 0's profile is the founder's, so nobody else is given that number.
Expected<std::vector<int>> Match::numbers_for(const messages::Hello& hello) const {
    const auto is_free = [&](int player) {
        const auto has_it = [&](const auto& peer) { return std::ranges::contains(peer.second.guest.players, player); };
        return !log_.lineup().roster().has(player) && !std::ranges::contains(players_, player) &&
               std::ranges::none_of(peers_, has_it);
    };
    std::vector<int> numbers;
    if (hello.players > 0 && hello.wanted > 0 && hello.wanted < max_players && is_free(hello.wanted))
        numbers.push_back(hello.wanted);  // NOLINT(bugprone-signed-char-misuse): a number
    for (int player = 1; player < max_players && numbers.size() < hello.players; ++player) {
        if (is_free(player) && !std::ranges::contains(numbers, player)) numbers.push_back(player);
    }
    if (numbers.size() < hello.players) return fail("the match is full");

    const auto watches = [](const auto& peer) {
        return peer.second.guest.stage == Guest::Stage::admitted && peer.second.guest.players.empty();
    };
    if (hello.players == 0 && std::ranges::count_if(peers_, watches) >= most_spectators)
        return fail("the match has all the spectators that it can take");
    return numbers;
}

void Match::admit(SeatId seat, Peer& peer, const messages::Hello& hello) {
    Guest& guest = peer.guest;
    if (const Member* member = log_.lineup().find(seat)) {
        guest.players = member->players;
        guest.news_heard = member->news_taken;
    } else {
        if (locked_ && !guest.earlier) return refuse(peer, "the host has locked the match");
        Expected<std::vector<int>> numbers = numbers_for(hello);
        if (!numbers) return refuse(peer, numbers.error().message);
        auto profiles = read_profiles(hello.profiles.bytes(), *numbers);
        if (!profiles) return refuse(peer, profiles.error().message);
        guest.players = *std::move(numbers);
        guest.profiles = *std::move(profiles);
    }
    guest.stage = Guest::Stage::admitted;
    guest.since = now_;
    if (!guest.players.empty()) link_.name_heir(seat);

    if (hello.tick && log_.continues(*hello.tick, hello.term)) {
        peer.channel.send(write_match_message(messages::Welcome{guest.players}));
        send_records(peer, *hello.tick + 1, false);
    } else {
        send_world(peer, {});
    }
    guest.push_until = next_input_;
    for (TickNumber tick = log_.confirmed() + 1; tick < next_input_; ++tick) {
        if (const auto& ruling = log_.open(tick).heard.ruling)
            peer.channel.send(write_match_message(messages::Notice{tick, *ruling}));
    }
}

void Match::refuse(Peer& peer, std::string why) {
    peer.channel.send(write_match_message(messages::Refusal{std::move(why)}));
    peer.guest = {.stage = Guest::Stage::refused, .since = now_};
}

void Match::drop(SeatId seat) {
    link_.drop(seat);
    peers_.erase(seat);
}

void Match::remove_player(int player) {
    for (const Member& member : log_.lineup().members) {
        if (hosting() && member.seat != self_ && std::ranges::contains(member.players, player)) drop(member.seat);
    }
}

// No seat may keep its place, or players' numbers, without showing in the roster.
bool Match::has_outstayed(SeatId seat, const Peer& peer) const {
    const Guest& guest = peer.guest;
    const Duration stay = now_ - guest.since;
    if (guest.stage == Guest::Stage::refused) return stay > time_to_hear_refusal;
    if (guest.stage != Guest::Stage::admitted) return !guest.earlier && stay > time_to_greet;
    if (guest.players.empty() || guest.ruled_at != 0 || log_.lineup().find(seat) != nullptr) return false;
    if (locked_ && !guest.earlier) return true;
    if (holding_ && peer.newest > 0) return false;
    return stay > (is_live(peer) && peer.channel.backlog() > clear_channel ? time_to_download : time_to_play);
}

void Match::tend_guests(Duration elapsed) {
    std::vector<SeatId> unwanted;
    pings_ = {};
    for (auto& [seat, peer] : peers_) {
        Guest& guest = peer.guest;
        for (const int player : guest.players) pings_[player] = static_cast<int>(peer.round_trip.get() / 1_ms);
        guest.news_credit = std::min<double>(guest.news_credit + elapsed.seconds() * max_news, max_news);

        guest.message_credit = std::min(guest.message_credit + 4 * clock_.ticks_in(elapsed), 0.0);

        // A seat is to blame while the others' windows are used up for want of its controls.
        const TickNumber next = log_.confirmed() + 1;
        const bool blocks = forecast_.sure == 0 && std::ranges::contains(forecast_.awaited, seat) &&
                            clock_tick() >= next + policy_.full_window();
        guest.debt = blocks ? guest.debt + elapsed : std::max(guest.debt - elapsed / 10, Duration{});

        if (guest.stage == Guest::Stage::admitted) serve(peer);
        if (has_outstayed(seat, peer)) unwanted.push_back(seat);
    }
    for (const SeatId seat : unwanted) drop(seat);
    holding_ = holding_ && !has_enough_players();
}

bool Match::has_enough_players() const {
    std::size_t ready = players_.size();
    for (const auto& [seat, peer] : peers_)
        ready += log_.has_controls(log_.confirmed() + 1, seat) ? peer.guest.players.size() : 0;
    return std::cmp_greater_equal(ready, setup_.hold_for);
}

// One thing at a time, and only through a clear channel, so that no guest can make much work for the host.
void Match::serve(Peer& peer) {
    Guest& guest = peer.guest;
    if ((!guest.want && !guest.desync) || peer.channel.backlog() > clear_channel) return;
    const bool has_past =
        guest.want && (guest.want->tick > log_.confirmed() || log_.record(guest.want->tick) != nullptr);
    const bool needs_world = guest.desync || guest.want->world || !has_past;
    if (guest.served && now_ - *guest.served < serving_interval * (needs_world ? 4 : 1)) return;
    // One that has to keep asking does not hear some other seat.
    if (guest.served && now_ - *guest.served < asking_again) guest.push_until = log_.confirmed() + ticks_in(long_push);
    guest.served = now_;

    if (const std::optional<messages::Desync> desync = std::exchange(guest.desync, {})) {
        TickNumber first = std::min(desync->last, log_.confirmed());
        for (TickNumber tick = desync->last; const std::uint32_t hash : desync->hashes) {
            if (log_.hash(tick).value_or(hash) == hash) break;
            first = tick--;
        }
        stats_.desyncs += 1;
        if (log_.record(desync->last + 1) != nullptr) send_records(peer, desync->last + 1, false);
        const int player = guest.players.empty() ? -1 : guest.players.front();
        guest.finding = {first, log_.confirmed(), player, send_world(peer, first)};
    } else if (needs_world) {
        send_world(peer, {});
    } else {
        send_records(peer, guest.want->tick, true);
    }
    guest.want.reset();
}

void Match::send_records(Peer& peer, TickNumber first, bool answer) {
    std::vector<const TickRecord*> records;
    while (records.size() < most_records && log_.record(first + records.size()) != nullptr)
        records.push_back(log_.record(first + records.size()));
    peer.channel.send(write_match_message(messages::Records{first, write_records(records), answer}));
    peer.guest.pushed = log_.confirmed();
}

Blob Match::send_world(Peer& peer, std::optional<TickNumber> desync) {
    Expected<Blob> world = confirmed().store();
    if (!world) {
        refuse(peer, format_text("the host's game cannot be sent: {}", world.error().message));
        return {};
    }
    peer.channel.send(write_match_message(messages::Welcome{peer.guest.players, *world, log_.lineup(), desync}));
    peer.guest.pushed = log_.confirmed();
    return *std::move(world);
}

}  // namespace rondo::detail
