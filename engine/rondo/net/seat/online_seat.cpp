#include <algorithm>

#include <rondo/net/protocol/profiles.hpp>
#include <rondo/net/seat/online_seat.hpp>
#include <rondo/run/world_difference.hpp>

// Going online, and coming back.
namespace rondo::detail {
namespace {

constexpr int most_desyncs_kept = 5;  // in one match, so that no guest can fill the host's disk
constexpr Duration long_wait = 3_s;
constexpr std::size_t fields_of_a_desync = 3;

}  // namespace

OnlineSeat::OnlineSeat(Seat& seat, OnlineOutside& outside, std::vector<Watcher*> watchers, Setup setup)
    : seat_(seat),
      shown_(SimulationParts::world(seat.parts().game)),
      local_(SimulationParts::local(seat.parts().game)),
      outside_(outside),
      watchers_(std::move(watchers)),
      setup_(setup) {
    std::ranges::replace(watchers_, static_cast<Watcher*>(&seat), static_cast<Watcher*>(this));
}

OnlineSeat::Stage OnlineSeat::stage() const {
    if (ending_) return Stage::over;
    if (home_) return Stage::in_match;
    return match_ || wish_ ? Stage::connecting : Stage::offline;
}

bool OnlineSeat::take(const Request& request) {
    const auto* hosts = request.as<requests::HostMatch>();
    const auto* joins = request.as<requests::JoinMatch>();
    if (hosts != nullptr || joins != nullptr) {
        if (stage() == Stage::offline) wish_ = hosts != nullptr ? Wish(*hosts) : Wish(*joins);
    } else if (request.as<requests::LeaveMatch>() != nullptr) {
        wish_.reset();
        if (match_) match_->leave();
    } else if (const auto* removal = request.as<requests::RemovePlayer>()) {
        if (match_) match_->remove_player(removal->player);
    } else if (const auto* lock = request.as<requests::LockMatch>()) {
        if (match_) match_->lock(lock->on);
    } else if (request.as<requests::CopyInvitation>() != nullptr) {
        if (!local_.match.invitation.empty()) outside_.copy_text(local_.match.invitation);
    } else {
        return false;
    }
    return true;
}

void OnlineSeat::host(HostOptions options, int hold_for) {
    wish_ = requests::HostMatch{std::move(options)};
    hold_for_ = hold_for;
}

void OnlineSeat::retry() {
    ending_.reset();
    wish_ = last_wish_;
}

void OnlineSeat::open(const Wish& wish) {
    const auto* joins = std::get_if<requests::JoinMatch>(&wish);
    const auto* hosts = std::get_if<requests::HostMatch>(&wish);
    founder_ = hosts != nullptr;
    local_players_ =
        std::clamp(founder_ ? hosts->options.local_players : joins->local_players, founder_ ? 1 : 0, max_players);
    local_.match = {.phase = MatchStatus::Phase::connecting};
    const std::string why = shown_.why_unmanaged();
    Expected<std::unique_ptr<Transport>> link = !why.empty() ? fail("cannot play online: {}", why)
                                                : founder_   ? outside_.open_as_host(hosts->options.where)
                                                             : outside_.open_as_guest(joins->invitation);
    if (!link) {
        ending_ = {std::move(link.error().message), true};
        return;
    }
    link_ = *std::move(link);
    const bool returns = !founder_ && !last_invitation_.empty() && joins->invitation.contains(last_invitation_);
    match_.emplace(*link_, static_cast<MatchSeat&>(*this), shown_, watchers_,
                   MatchSetup{.version = outside_.version(),
                              .founds = founder_,
                              .local_players = local_players_,
                              .wanted_player = returns ? last_player_ : -1,
                              .hold_for = std::exchange(hold_for_, 0),
                              .view = setup_.view,
                              .last_tick = setup_.last_tick});
}

Expected<> OnlineSeat::update(Duration now) {
    if (wish_) open(last_wish_ = *std::exchange(wish_, {}));
    if (!match_) return {};
    take_input_without_ticks(now);
    const Expected<> outcome = match_->update(now);
    follow_match();
    if (match_->ending()) stop();
    return outcome;
}

// A spectator has no menu, and no menu works while the ticks stand still, so `back` leaves.
void OnlineSeat::take_input_without_ticks(Duration now) {
    if (!home_ || match_->wait() == Match::Wait::nothing) last_moved_ = now;
    const bool was_stuck = std::exchange(stuck_, now - last_moved_ > long_wait);
    const bool watches = home_ && local_.match.players.empty();
    if (!watches && !stuck_) return;
    const Seat::Parts& parts = seat_.parts();
    InputFrame input = parts.input.take();
    parts.outside.complete(input, shown_);
    local_.own->language = input.assets.language;
    if (watches) local_.own->screen = {.insets = input.insets, .fingertip = input.fingertip};
    if ((watches || was_stuck) && Input(input, shown_.actions()).pressed("back")) match_->leave();
    if (watches) return;
    // Those that the latch adds by itself, for secrets, come last.
    input.replies.resize(input.replies.size() - InputLatch(parts.input).take().replies.size());
    for (Reply& reply : input.replies) parts.input.add_reply(std::move(reply));
}

void OnlineSeat::follow_match() {
    MatchStatus& status = local_.match;
    if (status.invitation.empty() && match_->begun()) {
        last_invitation_ = link_->invitation();
        status.invitation = outside_.announce(last_invitation_, founder_);
    }
    status.pings = match_->pings();
    status.delay = match_->delay();
    if (home_) home_->keep_settings(local_.own->settings, shown_.time());
}

void OnlineSeat::stop() {
    wish_.reset();
    if (!match_) return;
    if (match_->begun()) {
        match_->settle();
        outside_.report(match_->stats(), link_->traffic());
    }
    ending_ = match_->ending().value_or(Match::Ending());
    if (!founder_ && match_->begun() && shown_.finished() && !quits_) ending_->trouble = "the host has ended the game";
    match_.reset();
    link_.reset();
}

void OnlineSeat::go_home(bool goes_on) {
    if (!ending_) return;
    const replies::MatchEnded answer{std::exchange(ending_, {})->trouble};
    if (home_) {
        if (goes_on) before_jump(shown_);
        std::exchange(home_, {})->return_to(shown_);
        local_.own.reset();
        if (!founder_) local_.forget();
        if (goes_on && !founder_) after_jump(shown_, Jump::skip);
        for (Watcher* watcher : std::span(watchers_).first(goes_on ? watchers_.size() : 0)) watcher->on_jump(shown_);
        // What its local scenes have asked for since the last tick.
        std::ignore = seat_.carry_out(std::exchange(local_events_, {}).requests, shown_);
        seat_.follow_preferences();
    }
    local_.match = {.trouble = answer.trouble};
    seat_.parts().input.add_reply(make_reply(type_of<replies::MatchEnded>(), &answer));
}

Expected<Blob> OnlineSeat::profiles() {
    return home_ ? write_profiles(home_->shared(), local_players_, home_->time())
                 : write_profiles(shown_.state().shared, local_players_, shown_.time());
}

void OnlineSeat::begin(std::span<const int> players) {
    if (!home_) {
        home_.emplace(shown_, !founder_);
        local_.own = {home_->settings_at(shown_.time()), std::string(shown_.assets().language())};
        local_.take_events(local_events_);
        local_events_ = {};  // the seat has seen to those
        backlogs_ = {};
        ledger_ = {};
        stand_in_slots_ = {};
        settings_due_ = 0;
        desyncs_kept_ = 0;
    }
    if (!founder_) local_.forget();
    local_.match.phase = players.empty() ? MatchStatus::Phase::watching : MatchStatus::Phase::playing;
    local_.match.players.assign(players.begin(), players.end());
    last_player_ = players.empty() ? -1 : players.front();
}

void OnlineSeat::after_jump(const World& confirmed, Jump jump) {
    if (jump == Jump::heal) return;
    local_.forget();
    if (local_.own) local_.own->settings = home_->settings_at(confirmed.time());
    if (jump == Jump::load) return;
    ledger_ = {};
    seat_.parts().projector.clear();
    outside_.restart_recording();
}

// The host never reads a guest's world. It takes the guest's word for the fields, and only keeps the bytes.
std::string OnlineSeat::on_desync(const DesyncFinding& finding) {
    std::string fields = finding.fields;
    if (!match_->hosting()) {
        const auto found = diff_stored(finding.hosts, finding.guests, fields_of_a_desync);
        fields = found ? in_one_line(*found) : found.error().message;
    }
    const std::string guest = finding.player < 0 ? "a spectator" : format_text("player {}", finding.player);
    std::string saves;
    if (++desyncs_kept_ <= most_desyncs_kept) {
        const std::string own = match_->hosting() ? "host" : format_text("player{}", std::max(finding.player, 0));
        for (const auto& [whose, world] : {std::pair("host", &finding.hosts), std::pair("guest", &finding.guests)}) {
            const auto path = write_save(SaveFile{.game = *world, .actions = shown_.actions().name_list()})
                                  .and_then([&](const Bytes& save) {
                                      return outside_.keep_save(
                                          format_text("desync-{}-{}-at-{}.save", finding.tick, whose, own), save);
                                  });
            saves +=
                format_text("; the {}'s game is {}", whose, path ? "in " + *path : "lost: " + path.error().message);
        }
    }
    log_line("warning: desync at tick {}: by tick {} the host and {} differ: {}; the guest now has the host's world{}",
             finding.first_tick, finding.tick, guest, fields, saves);
    return fields;
}

}  // namespace rondo::detail
