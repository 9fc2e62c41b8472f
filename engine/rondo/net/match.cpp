#include <algorithm>
#include <cmath>

#include <rondo/net/match.hpp>
#include <rondo/state/binary/hash.hpp>
#include <rondo/world/stored_game.hpp>

namespace rondo::detail {
namespace {

constexpr Duration log_memory = 60_s;        // a seat that is further behind is sent the world
constexpr Duration longest_frame = 250_ms;   // the clock loses the rest of a longer one
constexpr Duration work_limit = 50_ms;       // of running ticks in one update, so that a seat that catches up is heard
constexpr Duration most_unconfirmed = 1_s;   // of the ticks on show
constexpr Duration host_slack = 130_ms;      // how far its clock may run ahead of the world that the host shows
constexpr Duration dead_reckoning = 500_ms;  // how far a guest's runs with no word from the host
constexpr Duration blind_input = 1500_ms;    // a seat that is further behind gives no input
constexpr Duration own_input_memory = 4_s;
constexpr Duration outage = 120_ms;  // a longer wait for input says nothing of the usual latency

std::vector<Watcher*> with_watcher(std::vector<Watcher*> watchers, Watcher* another) {
    watchers.push_back(another);
    return watchers;
}

}  // namespace

Match::Match(Transport& link, MatchSeat& seat, World& shown, std::vector<Watcher*> watchers, MatchSetup setup)
    : link_(link),
      seat_(seat),
      shown_(shown),
      setup_(std::move(setup)),
      runner_(shown, *this, with_watcher(std::move(watchers), this), this),
      log_(static_cast<std::size_t>(log_memory.seconds()) * shown.tick_rate()),
      clock_(shown.tick_rate()),
      policy_(shown.tick_rate()) {}

Expected<> Match::update(Duration now) {
    const Duration gap = now - std::exchange(last_update_, now).value_or(now);
    const Duration elapsed = std::min(gap, longest_frame);
    // The others are not to blame for the time that this seat has slept.
    now_ += elapsed;
    slept_ = gap > outage;
    if (gap > longest_frame) woke_at_ = now_;
    if (ending_) return {};

    if (begun_) run_clock(elapsed);
    while (std::optional<TransportEvent> event = link_.poll()) hear(*std::move(event));
    if (const std::uint64_t received = link_.traffic().received; std::exchange(received_, received) != received)
        link_heard_ = now_;
    if (host_.reading) steer_clock(*std::exchange(host_.reading, {}));
    if (hosting()) {
        tend_guests(elapsed);
    } else {
        take_world();
    }
    if (begun_ && !ending_) {
        take_input();
        if (auto ran = run_world(); !ran) return ran;
    }
    hosting() ? finish_hosting() : finish_following();
    send(elapsed);
    return {};
}

void Match::begin(std::vector<int> players) {
    if (begun_ && players == players_) return;
    if (players.size() != static_cast<std::size_t>(setup_.local_players))
        return end("the host has given this seat the wrong players");
    begun_ = true;
    players_ = std::move(players);
    if (players_.empty()) policy_.watch();
    seat_.begin(players_);
}

void Match::run_clock(Duration elapsed) {
    if (hosting() && !holding_) {
        const TickNumber limit =
            std::max(head() + policy_.lag() + ticks_in(host_slack), log_.confirmed() + policy_.full_window() + 2);
        const double wanted = clock_.now() + clock_.ticks_in(elapsed);
        clock_.run(elapsed, static_cast<double>(limit));
        // The ticks for which it holds the clock were due too.
        if (forecast_.sure == 0 && !forecast_.awaited.empty() && !at_last_tick()) held_ticks_ += wanted - clock_.now();
        for (; held_ticks_ >= 1; held_ticks_ -= 1) stats_.stalls += 1;
    } else if (host_.clock) {
        clock_.run(elapsed, *host_.clock + clock_.ticks_in(dead_reckoning));
    }

    Duration farthest{};
    for (const Member& member : log_.lineup().members) {
        const Peer* peer = find(member.seat);
        if (peer != nullptr && !member.away && peer->round_trip.known())
            farthest = std::max(farthest, peer->round_trip.get());
    }
    const Peer* host = find(term_.host);
    const Duration to_host = host != nullptr ? host->round_trip.get() : Duration{};
    policy_.note_round_trips(to_host, std::max(farthest, to_host));
}

// A host that has had to wait has held its clock. The world on show here then stands still for as long.
void Match::steer_clock(double hosts) {
    const TickNumber before = clock_tick();
    clock_.steer(hosts);
    if (clock_tick() >= before) return;
    stalled_to_ = due();
    if (takes_part() && head() > due()) stats_.stalls += head() - due();
}

void Match::take_input() {
    if (players_.empty() || holding_) return;
    next_input_ = std::max({next_input_, log_.confirmed() + 1, host_.confirmed + 1});
    if (!hosting() && clock_tick() > head() + policy_.lag() + ticks_in(blind_input)) return;

    const TickNumber last = std::min(clock_tick() + policy_.lead(), setup_.last_tick.value_or(last_possible_tick));
    for (; next_input_ <= last; ++next_input_) {
        SeatInput input = seat_.take_input(next_input_);
        note_news(input);
        log_.hear(next_input_, self_, input.controls);
        own_[next_input_] = {input.controls};
        if (hosting()) rule(next_input_, input);
        stale_ = true;
    }
    while (own_.size() > ticks_in(own_input_memory)) own_.erase(own_.begin());
}

// It is kept until a confirmed tick has had it, since the host may go before that.
void Match::note_news(SeatInput& input) {
    if (std::exchange(groups_, input.groups) != input.groups && !hosting()) tell_host(messages::Groups{groups_});
    if (input.replies.empty() && input.settings.empty()) return;
    messages::News news{news_made_ + 1, std::move(input.replies), std::move(input.settings)};
    if (!hosting() && size_of(news) > max_news) {
        return log_line("warning: a guest may give a tick {} KiB of replies and messages, so these {} are dropped",
                        max_news >> 10, size_of(news) >> 10);
    }
    news_made_ += 1;
    if (!hosting()) tell_host(news);
    news_.push_back(std::move(news));
}

Expected<> Match::run_world() {
    const Duration start = seat_.stopwatch();
    const std::uint64_t steps = runner_.steps();
    bool in_time = true;
    while (in_time) {
        const Expected<bool> confirmed = confirm_next();
        if (!confirmed) return fail(confirmed.error());
        if (!*confirmed) break;
        in_time = seat_.stopwatch() - start < work_limit;
    }
    if (stale_ || clock_tick() != measured_at_ || head() < due()) predict(start + work_limit);
    if (runner_.steps() > steps)
        policy_.note_cost((seat_.stopwatch() - start) / static_cast<double>(runner_.steps() - steps));

    const Member* own = log_.lineup().find(self_);
    while (own != nullptr && !news_.empty() && news_.front().serial <= own->news_taken) news_.pop_front();
    if (!takes_part()) return {};
    stats_.longest_delay = std::max(stats_.longest_delay, delay());
    if (seat_.stopwatch() - start < work_limit && due() > std::max(head(), stalled_to_)) {
        stats_.stalls += due() - std::max(head(), stalled_to_);
        stalled_to_ = due();
    }
    return {};
}

Expected<bool> Match::confirm_next() {
    // A world that is to be healed goes to the tick of the host's, and no further, so that the two can be compared.
    const TickNumber limit = host_.world ? host_.world_tick
                             : desynced_ ? 0
                             : closed_   ? setup_.last_tick.value_or(last_possible_tick)
                                         : due();
    if (log_.confirmed() >= limit || confirmed().finished() || ending_) return false;
    std::optional<TickRecord> record = hosting() ? decide() : log_.next_confirmed();
    if (!record || (record->ruling && !has_groups(record->ruling->world, record->ruling->loaded))) return false;

    const std::optional<std::uint32_t> hosts_hash = log_.open(log_.confirmed() + 1).hash;
    next_frame_ = log_.confirm(*std::move(record));
    stale_ = true;
    if (auto ticked = runner_.confirm_next(); !ticked) return fail(ticked.error());
    if (const std::string why = confirmed().why_unmanaged(); !why.empty()) return fail("cannot play online: {}", why);
    if (hosting()) publish();
    if (hosts_hash) check_hash(log_.confirmed(), *hosts_hash);
    return true;
}

void Match::predict(Duration deadline) {
    const TickNumber base = log_.confirmed();
    const TickNumber reach = std::min(std::max(clock_tick(), base + 1) - base, ticks_in(most_unconfirmed));
    forecast_ = log_.forecast(static_cast<std::size_t>(std::max<TickNumber>(reach, runner_.ticks_ahead())));
    stale_ = false;
    for (int ahead = 0; InputFrame& frame : forecast_.frames) {
        if (!frame.assets.loaded.empty() && !pak_of(shown_.assets()).fetch(frame.assets.loaded)) {
            frame.assets.loaded.clear();
            forecast_.sure = std::min(forecast_.sure, ahead);
        }
        ++ahead;
    }
    measure_lateness();

    if (const int depth = runner_.revise(forecast_.frames, forecast_.sure); depth > 0) {
        stats_.rollbacks += 1;
        stats_.deepest_rollback = std::max(stats_.deepest_rollback, depth);
    }
    if (policy_.window() == 0 || closed_) return;
    const TickNumber last = std::min({due(), base + forecast_.sure + policy_.window(), base + reach});
    while (head() < last && !shown_.finished() && shown_.why_unmanaged().empty()) {
        runner_.predict();
        if (seat_.stopwatch() > deadline) break;
    }
}

void Match::measure_lateness() {
    const bool waits_for_verdicts = policy_.window() == 0 && !hosting();
    TickNumber frontier = log_.confirmed() + forecast_.sure;
    if (waits_for_verdicts) frontier = std::min(frontier, host_.confirmed);
    if (std::exchange(frontier_, frontier) != frontier) frontier_moved_ = now_;
    if (std::exchange(measured_at_, clock_tick()) == clock_tick() || now_ - frontier_moved_ > outage) return;
    if (catching_up() || (!players_.empty() && !plays()) || at_last_tick()) return;
    policy_.note_lateness(static_cast<double>(clock_tick()) - static_cast<double>(frontier));
}

bool Match::has_groups(const Blob& world, const std::vector<std::uint64_t>& loaded) {
    if (world.empty() && loaded.empty()) return true;
    return group_wait_.ready(pak_of(shown_.assets()), [&] {
        std::vector<std::uint64_t> groups = loaded;
        add_groups_of(world.bytes(), groups);
        return groups;
    });
}

Expected<InputFrame> Match::next_input(const World& /*confirmed*/) { return std::move(next_frame_); }

InputFrame Match::guess_input(const World& /*predicted*/, const InputFrame& /*last*/) {
    return forecast_.frames[runner_.ticks_ahead()];
}

Expected<> Match::after_tick(const ConfirmedTick& tick) {
    log_.note_hash(static_cast<std::uint32_t>(tick.hash()));
    return {};
}

bool Match::carry_out(World& confirmed) {
    const bool had_before = confirmed.ticks() <= served_to_;
    served_to_ = std::max(served_to_, confirmed.ticks());
    if (!seat_.carry_out(confirmed, had_before)) return false;
    Expected<Blob> loaded = confirmed.store();
    if (!loaded) end(format_text("the loaded game cannot be sent: {}", loaded.error().message));
    log_.note_load(std::move(loaded).value_or(Blob()));
    amends_ = true;
    return true;
}

Expected<bool> Match::take_jump(World& confirmed) {
    const std::shared_ptr<const Ruling>& ruling = log_.record(log_.confirmed())->ruling;
    if (hosting() || !ruling || ruling->world.empty()) return false;
    World loaded = confirmed.blank();
    const auto read = loaded.adopt(ruling->world.bytes());
    if (!read || loaded.ticks() != confirmed.ticks()) {
        end(format_text("the host's game cannot be loaded: {}", read ? "it is of another tick" : read.error().message));
        return false;
    }
    seat_.before_jump(confirmed);
    confirmed = std::move(loaded);
    seat_.after_jump(confirmed, MatchSeat::Jump::load);
    return true;
}

void Match::leave() {
    if (!hosting() || !begun_) return end({}, false);
    setup_.last_tick = log_.confirmed();
}

void Match::end(std::string trouble, bool failed) {
    if (!ending_) ending_ = {std::move(trouble), failed};
}

TickNumber Match::ticks_in(Duration length) const {
    return std::max(static_cast<TickNumber>(std::round(clock_.ticks_in(length))), TickNumber{1});
}

TickNumber Match::due() const {
    const TickNumber shown = clock_tick() - std::min<TickNumber>(clock_tick(), policy_.lag());
    return std::min(shown, setup_.last_tick.value_or(last_possible_tick));
}

bool Match::takes_part() const {
    const Member* own = log_.lineup().find(self_);
    return own != nullptr && !own->away && !shown_.finished();
}

bool Match::at_last_tick() const {
    return confirmed().finished() || log_.confirmed() >= setup_.last_tick.value_or(last_possible_tick);
}

float Match::alpha() const {
    return head() + policy_.lag() == clock_tick() ? static_cast<float>(clock_.now() - static_cast<double>(clock_tick()))
                                                  : 1;
}

bool Match::catching_up() const { return due() > head() + ticks_in(longest_frame); }

Match::Wait Match::wait() const {
    if (!begun_) return Wait::connection;
    if (holding_ || (!hosting() && host_.welcomed && !host_.clock)) return Wait::players;
    return !at_last_tick() && now_ - frontier_moved_ > 1_s ? Wait::host : Wait::nothing;
}

}  // namespace rondo::detail
