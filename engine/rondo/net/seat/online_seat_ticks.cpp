#include <algorithm>

#include <rondo/net/seat/online_seat.hpp>
#include <rondo/scene/slot_request_kinds.hpp>

// What goes into a match's ticks from one seat, and what comes out of them there. The seat's latch, bindings and
// gamepads know its players by their places, from 0; the world and the local scenes know them by their numbers.
namespace rondo::detail {
namespace {

bool is_for_hands(const Request& request) {
    return request.as<requests::Rumble>() != nullptr || request.as<requests::TextEntry>() != nullptr;
}

// For slots that are kept in memory or refused, whose thumbnails nobody would see.
class NoThumbnails final : public SlotSource {
public:
    explicit NoThumbnails(SlotSource& seat) : seat_(seat) {}
    [[nodiscard]] const Recording& recording() const override { return seat_.recording(); }
    [[nodiscard]] CalendarTime date(const World& game) override { return seat_.date(game); }

private:
    SlotSource& seat_;
};

// Nothing, if it is as the match has it.
std::optional<SeatScreen> own_screen(const InputFrame& own, const Catalog& own_assets, const World& match) {
    SeatScreen screen{.insets = own.insets, .fingertip = own.fingertip};
    if (own.view != match.state().seat.view) screen.view = own.view;
    if (const std::string_view language = own_assets.language(); language != match.assets().language()) {
        const std::span<const std::string_view> all = own_assets.languages();
        screen.language = static_cast<std::int16_t>(std::ranges::find(all, language) - all.begin());
    }
    return screen != SeatScreen() ? std::optional(screen) : std::nullopt;
}

}  // namespace

int OnlineSeat::place_of(int player) const {
    const std::vector<int>& players = local_.match.players;
    const auto found = std::ranges::find(players, player);
    return found != players.end() ? static_cast<int>(found - players.begin()) : -1;
}

InputFrame OnlineSeat::numbered(InputFrame own) const {
    const std::vector<int>& players = local_.match.players;
    const std::vector<PlayerFrame> by_place = std::exchange(own.players, {});
    for (std::size_t place = 0; place < std::min(players.size(), by_place.size()); ++place)
        own.use_player(players[place]) = by_place[place];
    std::erase_if(own.replies, [&](const Reply& reply) { return reply.player >= std::ssize(players); });
    for (Reply& reply : own.replies)
        reply.player = static_cast<std::int8_t>(players[static_cast<std::size_t>(reply.player)]);
    own.roster = shown_.state().seat.roster;
    return own;
}

Request OnlineSeat::for_place(Request request, int place) const {
    request.player = std::max(place, 0);
    if (auto* rumble = std::any_cast<requests::Rumble>(&request.value)) rumble->player = request.player;
    if (auto* rebind = std::any_cast<requests::Rebind>(&request.value))
        rebind->binding.player = local_.match.controls_of(rebind->binding.player);
    return request;
}

SeatInput OnlineSeat::take_input(TickNumber tick) {
    const Seat::Parts& parts = seat_.parts();
    outside_.drive(tick, local_.match.players);
    InputFrame input = numbered(parts.input.take());
    parts.outside.complete(input, shown_);
    local_.own->language = input.assets.language;
    local_.own->screen = {.insets = input.insets, .fingertip = input.fingertip};
    local_.step(shown_, input);
    take_local_events();

    const std::optional<SeatScreen> screen = own_screen(input, local_.assets_of(shown_), shown_);
    SeatInput own{.replies = std::move(input.replies),
                  .groups = std::move(input.assets.loaded),
                  .preferences = {std::move(input.volumes), input.fullscreen, std::move(input.assets.language)}};
    for (const int player : local_.match.players) {
        PlayerFrame frame = input.player(player);
        // A pad's control is its own player's. A key is anyone's at this seat.
        if (!frame.control && input.control && !std::holds_alternative<Gamepad>(*input.control))
            frame.control = input.control;
        frame.screen = screen;
        if (!own.controls.empty()) frame.text.composing.clear();  // so that eight players' frames fit in a datagram
        Backlog& backlog = backlogs_[own.controls.size()];
        own.controls.push_back(sendable(std::move(frame), backlog.text));
        backlog.hold_presses(own.controls.back());
    }
    // A game would pause for it.
    const std::uint64_t focus_lost = hash_name(type_of<replies::FocusLost>().name);
    std::erase_if(own.replies, [&](const Reply& reply) { return reply.type == focus_lost; });
    if (founder_ && match_->hosting() && !input.settings.empty()) {
        own.settings = std::move(input.settings);
        settings_due_ = tick;
    }
    return own;
}

// Enter must not overtake a long paste, which takes several ticks.
void OnlineSeat::Backlog::hold_presses(PlayerFrame& frame) {
    pressed |= frame.pressed;
    clicked |= frame.pointer.pressed;
    if (!text.empty()) {
        frame.down &= ~pressed;
        frame.released &= ~pressed;
        frame.pressed = 0;
        if (clicked) frame.pointer.down = frame.pointer.pressed = frame.pointer.released = false;
        return;
    }
    frame.pressed = std::exchange(pressed, 0);
    frame.released |= frame.pressed & ~frame.down;
    frame.pointer.pressed = std::exchange(clicked, false);
    frame.pointer.released |= frame.pointer.pressed && !frame.pointer.down;
}

// Leaving does not wait for a tick, which may never come.
void OnlineSeat::take_local_events() {
    const std::size_t before = local_events_.requests.size();
    local_.take_events(local_events_);
    std::vector<Request> fresh(local_events_.requests.begin() + static_cast<std::ptrdiff_t>(before),
                               local_events_.requests.end());
    local_events_.requests.resize(before);
    for (Request& request : fresh) {
        const int place = place_of(request.player);
        if (request.as<requests::LoadGame>() != nullptr && !match_->hosting()) {
            log_line("warning: only the host can load a game into a match");
        } else if (!take(request)) {
            local_events_.requests.push_back(for_place(std::move(request), place));
        }
    }
    if (local_.quit() && !std::exchange(quits_, true)) match_->leave();
}

bool OnlineSeat::carry_out(World& confirmed, bool had_before) {
    const Seat::Parts& parts = seat_.parts();
    const MatchRoster& roster = confirmed.state().seat.roster;
    std::vector<Request> own;
    std::vector<Request> others_slots;
    std::vector<Request> unreachable;
    for (const Request& request : confirmed.output().requests) {
        const int place = place_of(request.player);
        const bool loads = request.as<requests::LoadGame>() != nullptr;
        const bool is_away = roster.players[request.player] == PlayerPresence::away;
        if (match_->hosting() && is_away && is_for_a_slot(request) && (!loads || !founder_)) {
            unreachable.push_back(for_place(request, 0));
            continue;
        }
        // The host acts for whoever is not in the match, and alone can load a game.
        const bool inherited = match_->hosting() && place < 0 && (loads || !roster.has(request.player));
        const bool here =
            place >= 0 ? match_->plays() && (!loads || match_->hosting()) : inherited && !is_for_hands(request);
        const auto* entry = request.as<requests::TextEntry>();
        if (!here || (entry != nullptr ? entry->secret.empty() : had_before) || take(request)) continue;

        if (const auto* scene = request.as<OpenLocalScene>()) {
            if (request.tick == confirmed.ticks())
                local_.open(shown_, *scene, local_.match.players[std::max(place, 0)],
                            numbered(InputLatch(parts.input).take()));
            continue;
        }
        if (request.as<requests::Quit>() != nullptr) {
            quits_ = true;
            if (!confirmed.finished()) match_->leave();
        }
        // Another's game must not write over this seat's own slots.
        const bool anothers = inherited && is_for_a_slot(request) && !(loads && founder_);
        (anothers ? others_slots : own).push_back(for_place(request, place));
    }
    take_local_events();
    std::vector<Request> requests = std::exchange(local_events_.requests, {});
    for (const Request& standing : local_.output().requests)
        requests.push_back(for_place(standing, place_of(standing.player)));
    // The keyboard follows the fields that the player sees. A secret is kept while either world asks for it.
    for (const Request& request : shown_.output().requests) {
        const int place = place_of(request.player);
        if (request.as<requests::TextEntry>() != nullptr && place >= 0 && match_->plays())
            requests.push_back(for_place(request, place));
    }
    std::ranges::move(own, std::back_inserter(requests));

    keep_lasting(confirmed);
    std::ignore = stand_in(unreachable, confirmed, "its player is away");
    bool loaded = stand_in(others_slots, confirmed, {});
    loaded |= seat_.carry_out(requests, confirmed);
    if (loaded) after_jump(confirmed, Jump::load);
    // The wait is for a secret's sake, and would here outlast the transition that the player sees.
    if (!program_takes_secrets()) parts.input.set_wait(InputLatch::Wait::none);
    return loaded;
}

// So that a game which waits for an answer gets one.
bool OnlineSeat::stand_in(std::span<const Request> requests, World& confirmed, std::string_view error) {
    if (requests.empty()) return false;
    const Seat::Parts& parts = seat_.parts();
    NoThumbnails source(parts.outside);
    std::vector<SlotJob> jobs = slot_jobs_for(requests, confirmed, source);
    for (SlotJob& job : jobs) {
        if (!error.empty()) job.error = format_text("{}: {}", job.path, error);
    }
    jobs = stand_in_slots_.carry_out(std::move(jobs));
    if (std::ranges::contains(jobs, SlotJob::Verb::read_game, &SlotJob::verb)) before_jump(confirmed);
    return deliver_slot_jobs(jobs, confirmed, parts.input, parts.projector);
}

void OnlineSeat::keep_lasting(const World& confirmed) {
    if (match_->plays()) home_->keep_profiles(confirmed, local_.match.players);
    // The world has the founder's settings, and its scenes may change them.
    const SharedState& shared = confirmed.state().shared;
    if (founder_ && confirmed.ticks() >= settings_due_) {
        const std::uint64_t hash = shared.hash(SharedFor::settings);
        if (std::exchange(settings_seen_, hash) != hash && match_->hosting())
            copy_shared(SharedFor::settings, shared, 0, local_.own->settings, 0, {});
    }
    home_->keep_settings(local_.own->settings, confirmed.time());
}

void OnlineSeat::on_shown(const World& world) {
    seat_.on_shown(world);
    SoundList& heard = SimulationParts::heard(seat_.parts().game);
    if (match_->catching_up()) heard.shots.clear();
    ledger_.settle(heard);
    std::ranges::move(std::exchange(local_events_.sounds.shots, {}), std::back_inserter(heard.shots));
}

void OnlineSeat::on_rerun(const World& world) {
    const SoundList& sounds = world.output().sounds;
    SoundList rerun{sounds.tick, sounds.start, sounds.shots};
    pan_sounds(rerun, world.state().seat.listeners, world.state().seat.view);
    ledger_.revise(rerun);
}

}  // namespace rondo::detail
