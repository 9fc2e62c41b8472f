#include <algorithm>

#include <rondo/frame/online.hpp>
#include <rondo/net/protocol/ruling.hpp>
#include <rondo/scene/roster_replies.hpp>
#include <rondo/state/reflect/reflect.hpp>

namespace rondo::detail {
namespace {

// Whoever falls silent or leaves lets go, and whoever comes back presses what they hold.
void add_edges(PlayerFrame& frame, const PlayerFrame& before) {
    frame.pressed |= frame.down & ~before.down;
    frame.released |= before.down & ~frame.down;
    frame.pointer.pressed |= frame.pointer.down && !before.pointer.down;
    frame.pointer.released |= before.pointer.down && !frame.pointer.down;
}

}  // namespace

bool Member::well_formed() const {
    return !players.empty() && players.size() <= max_players &&
           std::ranges::all_of(players, [](int player) { return player >= 0 && player < max_players; });
}

bool Ruling::empty() const {
    return !term && joined.empty() && back.empty() && away.empty() && left.empty() && !locked && !preferences &&
           taken.empty() && replies.empty() && settings.empty() && profiles.empty() && loaded.empty() && world.empty();
}

bool Lineup::well_formed() const {
    const auto is_sane = [](float part) { return part >= -1e6f && part <= 1e6f; };
    return members.size() <= max_players && held.size() <= max_players &&
           std::ranges::all_of(std::array{view.x, view.y, view.w, view.h}, is_sane);
}

const Member* Lineup::find(SeatId seat) const {
    const auto found = std::ranges::find(members, seat, &Member::seat);
    return found != members.end() ? &*found : nullptr;
}

MatchRoster Lineup::roster() const {
    MatchRoster roster{.locked = locked};
    for (const Member& member : members) {
        for (const int player : member.players)
            roster.players[player] = member.away ? PlayerPresence::away : PlayerPresence::here;
        if (member.seat == term.host) roster.host = static_cast<std::int8_t>(member.players.front());
    }
    return roster;
}

void Lineup::apply(const Ruling& ruling) {
    term = ruling.term.value_or(term);
    locked = ruling.locked.value_or(locked);
    if (ruling.preferences) preferences = *ruling.preferences;
    for (const Member& member : ruling.joined) {
        if (members.size() < max_players && find(member.seat) == nullptr) members.push_back(member);
    }
    for (Member& member : members) {
        if (member.seat == term.host || std::ranges::contains(ruling.back, member.seat)) member.away = false;
        if (std::ranges::contains(ruling.away, member.seat)) member.away = true;
        for (const Ruling::Taken& news : ruling.taken) {
            if (news.seat == member.seat) member.news_taken = news.serial;
        }
    }
    std::erase_if(members, [&](const Member& member) { return std::ranges::contains(ruling.left, member.seat); });
}

const Controls* TickRecord::controls_of(SeatId seat) const {
    const auto found = std::ranges::find(seats, seat, &SeatControls::seat);
    return found != seats.end() ? &found->controls : nullptr;
}

InputFrame play_record(Lineup& lineup, const TickRecord& record, std::vector<SeatId>& missing) {
    const MatchRoster before = lineup.roster();
    if (record.ruling) lineup.apply(*record.ruling);
    InputFrame input{.view = lineup.view,
                     .volumes = lineup.preferences.volumes,
                     .fullscreen = lineup.preferences.fullscreen,
                     .assets = {.language = lineup.preferences.language},
                     .roster = lineup.roster()};
    if (const Ruling* ruling = record.ruling.get()) {
        add_roster_replies(input, before);
        input.replies.insert(input.replies.end(), ruling->replies.begin(), ruling->replies.end());
        input.assets.loaded = ruling->loaded;
        input.settings = ruling->settings;
        input.profiles = ruling->profiles;
    }

    input.players.reserve(std::max(lineup.held.size(), lineup.members.size()));
    input.players.resize(lineup.held.size());
    for (const Member& member : lineup.members) {
        const Controls* controls = record.controls_of(member.seat);
        if (controls == nullptr && !member.away) missing.push_back(member.seat);
        for (std::size_t place = 0; place < member.players.size(); ++place) {
            const auto player = static_cast<std::size_t>(member.players[place]);
            PlayerFrame& frame = input.use_player(member.players[place]);
            if (player < lineup.held.size()) frame = lineup.held[player];
            frame.clear_events();
            if (member.away) {
                frame = {.has_gamepad = frame.has_gamepad,
                         .device = frame.device,
                         .pointer = {frame.pointer.pos},
                         .screen = frame.screen};
            } else if (controls != nullptr && place < controls->size()) {
                frame = (*controls)[place];
            }
        }
    }
    lineup.held.resize(input.players.size());
    for (std::size_t player = 0; player < input.players.size(); ++player)
        add_edges(input.players[player], lineup.held[player]);
    lineup.held = input.players;
    return input;
}

bool is_reserved(const Reply& reply) {
    const auto is = [&](const Type& type) { return reply.type == hash_name(type.name); };
    return is(type_of<replies::PlayerJoined>()) || is(type_of<replies::PlayerLeft>()) ||
           is(type_of<replies::HostChanged>()) || is(type_of<replies::MatchEnded>()) ||
           is(type_of<replies::FocusLost>());
}

}  // namespace rondo::detail
