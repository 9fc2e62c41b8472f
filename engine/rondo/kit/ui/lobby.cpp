#include <algorithm>

#include <rondo/draw/canvas.hpp>
#include <rondo/kit/ui/lobby.hpp>
#include <rondo/kit/ui/widgets/style_sheet.hpp>

namespace rondo {
namespace {

constexpr int longest_invitation = 400;

// "Player 2 (you)   48 ms"
Phrase line_of(int player, const MatchRoster& roster, const MatchStatus& match, const LobbyWords& words) {
    Phrase line = words.player;
    line += format_text(" {}", player + 1);
    const auto note = [&](bool applies, const Phrase& word) {
        if (applies) ((line += " (") += word) += ')';
    };
    note(std::ranges::contains(match.players, player), words.is_you);
    note(player == roster.host, words.is_host);
    note(roster.players[player] == PlayerPresence::away, words.is_away);
    if (player != roster.host && roster.players[player] == PlayerPresence::here)
        line += format_text("   {} ms", match.pings[player]);
    return line;
}

}  // namespace

OnlineLobby::Choice OnlineLobby::update(Tick& t, const LobbyOptions& options) {
    using Phase = MatchStatus::Phase;
    // The roster follows a few ticks after the match begins.
    const Phase phase = t.match().phase != Phase::offline && !t.roster().online() ? Phase::connecting : t.match().phase;
    if (std::exchange(phase_, phase) != phase) menu_ = {};
    MenuBuilder rows = menu_.update(t, options.menu);
    if (phase == Phase::offline) return offer_ways(t, rows, options);
    if (phase != Phase::connecting) return show_match(t, rows, options);
    rows.label(options.words.connecting);
    if (rows.button(options.words.cancel) || rows.pressed("back")) t.leave_match();
    return Choice::nothing;
}

OnlineLobby::Choice OnlineLobby::offer_ways(Tick& t, MenuBuilder& rows, const LobbyOptions& options) {
    const LobbyWords& words = options.words;
    if (rows.button(words.host)) t.host_match({address_, options.local_players});
    rows.text_field(words.address, address_, longest_invitation);
    rows.text_field(words.invitation, invitation_, longest_invitation);
    rows.enable(!invitation_.empty() && options.local_players < max_players);  // the host is one
    if (rows.button(words.join)) t.join_match(invitation_, options.local_players);
    rows.enable(!invitation_.empty());
    if (rows.button(words.watch)) t.watch_match(invitation_);
    rows.enable(true);
    return rows.button(words.back) || rows.pressed("back") ? Choice::back : Choice::nothing;
}

OnlineLobby::Choice OnlineLobby::show_match(Tick& t, MenuBuilder& rows, const LobbyOptions& options) {
    const LobbyWords& words = options.words;
    const MatchRoster& roster = t.roster();
    const MatchStatus& match = t.match();
    const bool hosts = std::ranges::contains(match.players, roster.host);

    Choice choice = Choice::nothing;
    if (!options.can_start) {
        if (rows.button(words.back) || rows.pressed("back")) choice = Choice::back;
    } else if (!hosts) {
        rows.label(words.waiting);
    } else if (rows.button(words.start)) {
        choice = Choice::start;
    }
    if (rows.button(copied_.done(t) ? words.copy : words.copied)) {
        t.copy_invitation();
        copied_ = t.after(2_s, Clock::unscaled);
    }
    if (bool locked = roster.locked; hosts && rows.toggle(words.locked, locked)) t.lock_match(locked);
    if (rows.button(words.leave)) t.leave_match();

    // Last, so that no row moves under the host's finger when someone comes or goes.
    for (int player = 0; player < max_players; ++player) {
        if (!roster.has(player)) continue;
        Phrase line = line_of(player, roster, match, words);
        if (!hosts || std::ranges::contains(match.players, player)) {
            rows.label(line);
            continue;
        }
        (line += "   - ") += words.remove;
        if (rows.button(line)) t.remove_player(player);
    }
    return choice;
}

void OnlineLobby::draw(Canvas& c) const {
    menu_.draw(c);
    const MatchStatus& match = c.match();
    const std::string& note = match.invitation.empty() ? match.trouble : match.invitation;
    if (note.empty()) return;

    const MenuOptions& options = menu_.options();
    const float room = c.view.w * 0.94f;
    float em = 0.7f * detail::text_size_for(c.view);
    TextOptions style{.size = em,
                      .color = match.invitation.empty() ? options.colors.warning : options.colors.accent,
                      .align = TextAlign::center,
                      .font = options.font};
    // An invitation has no spaces to break at.
    if (match.invitation.empty()) style.wrap = room;
    style.size = em *= std::min(room / std::max(c.assets.measure(note, style).x, 1.0f), 1.0f);
    const Vec2 size = c.assets.measure(note, style);
    const Rect box = Rect::around(c.view.at({0.5f, 1}) - Vec2{0, size.y / 2 + em}, size);

    const auto scope = c.scope();
    c.hud();
    detail::draw_panel(c, box.grown(em / 2), em, options.colors);
    c.text(box.at({0.5f, 0}), note, style);
}

}  // namespace rondo
