#include <algorithm>

#include <rondo/kit/ui/widgets/ui_focus.hpp>
#include <rondo/kit/ui/widgets/ui_input.hpp>

// What carries over from one tick's widgets to the next's.
namespace rondo::detail {
namespace {

int first_focus(const Widgets& widgets, int wished, int player) {
    const auto asked =
        std::ranges::find_if(widgets, [&](const Widget& one) { return one.first_focus && one.reachable_by(player); });
    if (asked != widgets.end()) return static_cast<int>(asked - widgets.begin());
    return wished >= std::ssize(widgets) ? next_reachable(widgets, -1, -1, player)
                                         : next_reachable(widgets, std::max(wished, 0), 1, player);
}

// A list scrolls away from its focus, which must not pull it back.
bool lies_in_list(const Widgets& widgets, int index, bool only_from_end) {
    while (index >= 0 && !(widgets[index].kind == Widget::Kind::list && (widgets[index].from_end || !only_from_end)))
        index = widgets[index].parent;
    return index >= 0;
}

// But for their numbers. Otherwise one is of another page, which the player has not seen.
bool says_the_same(const Widgets& before, int old, const Widgets& now, int index) {
    const auto words = [](const Widgets& widgets, int root) {
        std::string all;
        for (int part = root; part < widgets[root].end; ++part) all.append(widgets[part].label).push_back('/');
        std::erase_if(all, [](char letter) { return letter >= '0' && letter <= '9'; });
        return all;
    };
    return words(before, old) == words(now, index);
}

bool is_still_there(const UiHands& hands, const Widgets& widgets) {
    if (std::ranges::contains(widgets, hands.carried, &Widget::drag)) return true;
    const int list = widget_at(widgets, hands.carried_from);
    if (list < 0) return false;
    const Widget& area = widgets[list];
    return hands.carried_row < area.count &&
           (hands.carried_row < area.first || hands.carried_row - area.first >= listed_rows(area));
}

void keep_focus(UiState& ui, const Tick& t, UiFocus& focus, const Widgets& old, int player) {
    const Widgets& widgets = ui.widgets;
    const int before = focus.widget;
    const bool had_one =
        before >= 0 && before < std::ssize(old) && old[before].focusable && (before > 0 || old.size() > 1);
    const int same = had_one ? same_widget(old, before, widgets) : -1;
    // An area takes the focus only for want of anything better.
    const bool kept =
        same >= 0 && widgets[same].reachable_by(player) && widgets[same].kind == old[before].kind &&
        !(widgets[same].scrolls() && widgets.size() > old.size() && next_reachable(old, 0, 1, player) == before);
    if (kept) {
        focus.widget = same;
    } else if (had_one && !old[before].scrolls()) {
        const int from = same >= 0 ? same : before;
        focus.widget = next_reachable(widgets, from < std::ssize(widgets) ? from : -1,
                                      from < std::ssize(widgets) ? 1 : -1, player);
    } else {
        focus.widget = first_focus(widgets, had_one ? 0 : before, player);
    }
    if (focus.widget < 0 || (had_one && widgets[focus.widget].place == old[before].place)) return;
    if (!lies_in_list(widgets, focus.widget, !had_one) && (focus.shown || ui.foci.size() == 1))
        scroll_to_widget(ui, focus.widget);
    if (!kept && widgets.size() > 1 && widgets[1].role != Widget::Role::menu) restart_tooltip(focus, t);
}

}  // namespace

void replace_widgets(UiState& ui, const Tick& t, Widgets widgets, std::span<const UiTurn> turns) {
    const Widgets old = std::exchange(ui.widgets, std::move(widgets));
    for (std::size_t which = 0; which < ui.foci.size(); ++which) {
        const int player = ui.options.players == UiPlayers::anyone ? -1 : ui.player_of(which);
        keep_focus(ui, t, ui.foci[which], old, player);
    }

    for (std::size_t which = 0; which < ui.hands.size(); ++which) {
        UiHands& hands = ui.hands[which];
        const UiTurn& turn = turns[which];
        const int before = turn.place != 0 ? widget_at(old, turn.place) : -1;
        const int now = before >= 0 ? same_widget(old, before, ui.widgets) : -1;
        const bool same = now >= 0 && now == ui.focus_of(which).widget && ui.widgets[now].enabled &&
                          ui.widgets[now].kind == turn.kind;
        const bool missed = same && !turn.taken && !hands.pending.any() && turn.action.any() &&
                            says_the_same(old, before, ui.widgets, now);
        hands.pending = missed ? turn.action : UiAction();
        hands.relabelled = missed && ui.widgets[now].name != turn.name;
        if (!same && hands.editing) {
            hands.editing = false;
            hands.wait = {};
        }
        if (!hands.editing) hands.draft = {};
        if (hands.carried >= 0 && !is_still_there(hands, ui.widgets)) {
            hands.carried = -1;
            hands.grab = {};
        }
    }
    std::erase_if(ui.scrolls, [&](const UiScroll& scroll) { return widget_at(ui.widgets, scroll.place) < 0; });
}

}  // namespace rondo::detail
