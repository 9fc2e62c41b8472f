#include <algorithm>
#include <ranges>

#include <rondo/assets/art/art_contents.hpp>
#include <rondo/kit/ui/ui_builder.hpp>
#include <rondo/kit/ui/widgets/ui_focus.hpp>
#include <rondo/kit/ui/widgets/ui_input.hpp>
#include <rondo/scene/slot_request_kinds.hpp>

// A builder's life: it reads each player's turn, hands each to its widget, and leaves the new tree in the state.
namespace rondo {

using namespace detail;

UiBuilder::UiBuilder(UiState& ui, Tick& t, UiOptions options, const UiWords* words)
    : ui_(ui),
      t_(t),
      words_(words),
      scope_(t.for_player(options.player == UiOptions().player ? default_player(t) : options.player)),
      player_(t.player()),
      writer_(ui.widgets.size()) {
    ui.options = std::move(options);
    ui.options.player = player_;
    const std::size_t hands = ui.options.players == UiPlayers::one ? 1 : max_players;
    if (ui.hands.size() != hands) ui.hands.assign(hands, {});
    ui.foci.resize(ui.options.players == UiPlayers::each ? max_players : 1);

    // `load` cannot see what is held, so the screen opens at the update after it.
    const bool loading = static_cast<const Step&>(t).count == 0;
    const auto tick = static_cast<std::uint32_t>(t.tick);
    read_turns(std::exchange(ui.tick, loading ? 0 : tick) + 1 != tick || ui.widgets.empty());
}

// A screen that the whole match waits on must not be left to a player who is not there.
int UiBuilder::default_player(const Tick& t) {
    const MatchRoster& roster = t.roster();
    const bool unmanned = roster.online() && roster.players[t.scene_player_] != PlayerPresence::here;
    return unmanned && t.context_.world == nullptr ? roster.host : t.scene_player_;
}

UiViewer UiBuilder::viewer_in(const Tick& t, int player) {
    const SeatScreen screen = t.frame_.screen_of(player);
    const std::span<const std::string_view> languages = t.assets.languages();
    const bool own_language = screen.language >= 0 && screen.language < std::ssize(languages);
    return {&t.assets, screen.view.empty() ? t.view : screen.view, screen.insets, screen.fingertip,
            own_language ? languages[screen.language] : t.assets.language()};
}

UiViewer UiBuilder::viewer_of(int player) const {
    UiViewer viewer = viewer_in(t_, player);
    viewer.words = words_;
    return viewer;
}

// Where each player has a focus, a newcomer's first press only shows it.
bool UiBuilder::joins(std::size_t which) {
    const auto player = static_cast<int>(which);
    const Input input = t_.input.player(player);
    const MatchRoster& roster = t_.roster();
    bool& shown = ui_.foci[which].shown;
    if (roster.online()) return shown = roster.has(player);
    if (player < local_players(t_.context_.state) || shown || input.pointer.pressed) return shown = true;
    shown = input.pressed("move") || input.pressed("confirm");
    ui_.hands[which].repeat.held = {};
    return false;
}

void UiBuilder::read_turns(bool opened) {
    turns_.resize(ui_.hands.size());
    // An edit holds everyone else up, so it ends when its player is gone.
    const MatchRoster& roster = t_.roster();
    for (std::size_t player = 0; player < turns_.size() && turns_.size() > 1 && roster.online(); ++player) {
        if (roster.players[player] != PlayerPresence::here) ui_.hands[player] = {};
    }
    const auto editor = std::ranges::find(ui_.hands, true, &UiHands::editing) - ui_.hands.begin();
    for (std::size_t which = 0; which < turns_.size(); ++which) {
        const bool was_shown = ui_.focus_of(which).shown;
        const bool takes_part =
            ui_.foci.size() > 1 ? joins(which) : editor == std::ssize(turns_) || editor == std::ptrdiff_t(which);
        if (takes_part) {
            turns_[which] = UiReader(ui_, t_, which, viewer_of(ui_.player_of(which)), opened).read();
            continue;
        }
        turns_[which].consumed = true;
        ui_.hands[which] = {};
        // What is held now does nothing until it is let go.
        const Vec2 held = t_.input.player(ui_.player_of(which)).axis("move");
        const bool across = std::abs(held.x) > std::abs(held.y);
        if (held.length() > 0.5f && (was_shown || ui_.foci.size() == 1 || ui_.focus_of(which).shown))
            ui_.hands[which].repeat.held = across ? Vec2i{held.x > 0 ? 1 : -1, 0} : Vec2i{0, held.y > 0 ? 1 : -1};
    }
}

UiBuilder::~UiBuilder() {
    replace_widgets(ui_, t_, writer_.finish(), turns_);
    if (takes_focus_ >= 0 && ui_.widgets[takes_focus_].focusable) {
        const std::size_t which = ui_.hands.size() == 1 ? 0 : focus_taker_;
        if (std::exchange(ui_.focus_of(which).widget, takes_focus_) != takes_focus_) {
            ui_.hands[which] = {.on_pad = ui_.hands[which].on_pad, .repeat = ui_.hands[which].repeat};
            restart_tooltip(ui_.focus_of(which), t_);
            scroll_to_widget(ui_, takes_focus_);
        }
    }

    keep_secrets();

    // The host has only lent its hands. The game that is saved is not its own, and nor are the slots.
    const int lender = default_player(t_);
    if (lender == t_.scene_player_ || ui_.options.player != lender || ui_.hands.size() > 1) return;
    for (Request& request : t_.context_.output.requests | std::views::drop(t_.marks_.requests)) {
        if (request.player == lender && is_for_a_slot(request)) request.player = t_.scene_player_;
    }
}

// At each widget, since two players' screens may be listed side by side.
void UiBuilder::claim_requests(int player) const { t_.context_.player = player_ = player; }

Widget& UiBuilder::open(Kind kind, Role role, const UiBox& box) {
    claim_requests(player_);
    const bool is_own = kind == Kind::drawing || kind == Kind::control;
    // A theme's styles are few, and each name is looked for once.
    if (box.style.hash != 0 && !is_own &&
        contents_of(t_.assets).missing.is_new("style", box.style.hash ^ ui_.options.theme.hash()) &&
        !StyleSheet(ui_.options, &t_.assets).has(box.style.hash))
        log_line(
            "warning: a widget has the style '{}', which its screen's theme lacks; add it to the theme's \"styles\"",
            box.style.text);
    return writer_.open(kind, role, box);
}

// Gives the turn of a player whose focus is on the widget, if it can be used: of one who has done something, if any
// has.
UiTurn* UiBuilder::close() {
    last_ = writer_.close();
    last_turn_ = nullptr;
    const Widget& widget = writer_.widgets[last_];
    bool found_busy = false;
    for (UiTurn& turn : turns_) {
        if (turn.taken || !turn.is_for(widget)) continue;
        const bool busy = turn.action.any() || ui_.hands[index_of(turn)].editing;
        if (last_turn_ == nullptr || (busy && !found_busy)) last_turn_ = &turn;
        found_busy |= busy;
        // Those who press one focus together have pressed it once. With a focus each, the others are heard next.
        turn.taken = ui_.foci.size() == 1;
    }
    if (last_turn_ == nullptr) return nullptr;
    last_turn_->taken = true;
    if (!widget.enabled || !widget.reachable_by(ui_.player_of(index_of(*last_turn_)))) last_turn_ = nullptr;
    return last_turn_;
}

Widget& UiBuilder::last() {
    RONDO_ASSERT(last_ >= 0, "this call is about the widget before it, and there is none; list a widget first");
    return writer_.widgets[last_];
}

bool UiBuilder::report(const UiTurn* turn, bool happened) {
    if (!happened) return false;
    if (turn != nullptr) claim_requests(ui_.player_of(index_of(*turn)));
    if (const AssetId sound = StyleSheet(ui_.options, &t_.assets).style_of(last(), {}).press_sound) t_.play(sound);
    return true;
}

bool UiBuilder::pressed(HashedName action) const {
    claim_requests(player_);
    for (std::size_t which = 0; which < turns_.size(); ++which) {
        const int player = ui_.player_of(which);
        if (!t_.input.player(player).pressed(action) || turns_[which].consumed) continue;
        claim_requests(player);
        return true;
    }
    return false;
}

bool UiBuilder::has_pointer() const {
    if (ui_.widgets.empty()) return false;
    return UiLayout(ui_, viewer_of(player_)).solid_at(t_.input.player(player_).pointer.pos) >= 0 ||
           ui_.hands[ui_.hands.size() == 1 ? 0 : player_].grab.kind != UiGrab::Kind::nothing;
}

std::optional<int> UiBuilder::carried() const {
    for (std::size_t which = 0; which < turns_.size(); ++which) {
        // The tick in which it is dropped counts, so that a target which asks is still one.
        if (const int what = std::max(ui_.hands[which].carried, turns_[which].action.drop); what >= 0) return what;
    }
    return std::nullopt;
}

std::optional<int> UiBuilder::dropped() {
    const bool lands = last().drop && last_turn_ != nullptr && last_turn_->action.drop >= 0;
    return report(last_turn_, lands) ? std::optional(last_turn_->action.drop) : std::nullopt;
}

bool UiBuilder::focused() const {
    return last_ >= 0 && std::ranges::contains(turns_, writer_.widgets[last_].place, &UiTurn::place);
}

bool UiBuilder::hovered() const {
    const int seen = last_ >= 0 ? widget_at(ui_.widgets, writer_.widgets[last_].place) : -1;
    if (seen < 0) return false;
    const UiLayout layout(ui_, viewer_of(player_));
    const WidgetPlace& place = layout.places[seen];
    const Vec2 pos = t_.input.player(player_).pointer.pos;
    const Rect tip = Rect::around(place.area.center(), Vec2{1, 1} * layout.viewer.fingertip);
    return place.clip.contains(pos) && (place.area.contains(pos) || tip.contains(pos));
}

void UiBuilder::take_focus() {
    takes_focus_ = static_cast<int>(&last() - writer_.widgets.data());
    focus_taker_ = player_;
}

}  // namespace rondo
