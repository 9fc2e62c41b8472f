#include <algorithm>

#include <rondo/kit/ui/ui_builder.hpp>

// The widgets that hold others, that show something, or that are pressed.
namespace rondo {

using namespace detail;

UiBuilder& UiBuilder::add_parent(Kind kind, Role role, const UiBox& box, Content content) {
    open(kind, role, box);
    content();
    close();
    return *this;
}

UiBuilder& UiBuilder::column(const UiBox& box, Content content) {
    return add_parent(Kind::column, Role::none, box, content);
}
UiBuilder& UiBuilder::row(const UiBox& box, Content content) { return add_parent(Kind::row, Role::none, box, content); }
UiBuilder& UiBuilder::stack(const UiBox& box, Content content) {
    return add_parent(Kind::stack, Role::none, box, content);
}

UiBuilder& UiBuilder::panel(const UiBox& box, Content content) {
    return add_parent(box.across ? Kind::row : Kind::column, Role::panel, box, content);
}

UiBuilder& UiBuilder::scroll(const UiBox& box, Content content) {
    return add_parent(box.across ? Kind::scroll_row : Kind::scroll, Role::scroll, box, content);
}

UiBuilder& UiBuilder::grid(int columns, const UiBox& box, Content content) {
    RONDO_ASSERT(columns >= 0, "a grid cannot have {} columns; give a number, or 0 for as many as fit", columns);
    open(Kind::grid, Role::none, box).count = columns;
    content();
    close();
    return *this;
}

UiBuilder& UiBuilder::list(std::int64_t count, const UiBox& box, UiContent<int> list_row) {
    return add_list(count, box, list_row, false);
}
UiBuilder& UiBuilder::log(std::int64_t count, const UiBox& box, UiContent<int> list_row) {
    return add_list(count, box, list_row, true);
}

UiBuilder& UiBuilder::show_row(int index) {
    shown_row_ = std::max(index, 0);
    return *this;
}

// Which rows are listed must not depend on the view, so it is as many as the tallest view would show.
UiBuilder& UiBuilder::add_list(std::int64_t count, const UiBox& box, UiContent<int> list_row, bool from_end) {
    RONDO_ASSERT(count >= 0 && count <= INT32_MAX && box.rows > 0 && box.rows <= 1000,
                 "a list cannot show {} of {} rows at once; give it up to 2^31 - 1, and show 1 to 1000", box.rows,
                 count);
    Widget& area = open(Kind::list, Role::scroll, box);
    area.count = static_cast<int>(count);
    area.rows = box.rows;
    area.from_end = from_end;
    const int wanted = std::min(std::exchange(shown_row_, -1), area.count - 1);
    if (wanted >= 0) ui_.set_scroll({area.place, wanted + 0.5, UiScroll::Pin::middle});
    const UiScroll scroll = ui_.scroll_of(area);
    const int listed = listed_rows(area);
    const double first = scroll.pin == UiScroll::Pin::end
                             ? area.count
                             : scroll.at - 1 - (scroll.pin == UiScroll::Pin::middle ? box.rows / 2.0 : 0);
    area.first = static_cast<int>(std::clamp(first, 0.0, static_cast<double>(area.count - listed)));
    for (int index = area.first, end = index + listed; index < end; ++index) {
        column({.key = index}, [&] { list_row(index); });
        if (index != wanted) continue;
        const auto found = std::find_if(writer_.widgets.begin() + last_, writer_.widgets.end(),
                                        [](const Widget& one) { return one.focusable; });
        if (found != writer_.widgets.end()) takes_focus_ = static_cast<int>(found - writer_.widgets.begin());
        focus_taker_ = player_;
    }
    close();
    return *this;
}

UiBuilder& UiBuilder::add_text(Role role, PhraseOrText words, const UiBox& box) {
    open(Kind::text, role, box).label = std::move(words.value);
    close();
    return *this;
}

UiBuilder& UiBuilder::text(PhraseOrText words, const UiBox& box) { return add_text(Role::none, std::move(words), box); }
UiBuilder& UiBuilder::heading(PhraseOrText words, const UiBox& box) {
    return add_text(Role::heading, std::move(words), box);
}

UiBuilder& UiBuilder::picture(HashedName sprite, const UiBox& box) {
    // A missing one is logged now, while its name is known.
    if (!t_.assets.has_sprite(sprite)) static_cast<void>(t_.assets.sprite_size(sprite));
    open(Kind::picture, Role::none, box).sprite = sprite;
    close();
    return *this;
}

UiBuilder& UiBuilder::thumbnail(std::string_view slot, const UiBox& box) {
    open(Kind::thumbnail, Role::none, box).value = slot;
    close();
    return *this;
}

UiBuilder& UiBuilder::bar(float amount, const UiBox& box) {
    open(Kind::bar, Role::bar, box).amount = amount > 0 ? std::min(amount, 1.0f) : 0;
    close();
    return *this;
}

UiBuilder& UiBuilder::space(const UiBox& box) {
    return add_parent(Kind::space, Role::none, box, [] {});
}

UiBuilder& UiBuilder::drawing(HashedName name, UiBox box) {
    box.style = name;
    return add_parent(Kind::drawing, Role::none, box, [] {});
}

UiControl UiBuilder::control(HashedName name, UiBox box) {
    box.style = name;
    open(Kind::control, Role::none, box).focusable = writer_.enabled;
    const UiTurn* turn = close();
    if (turn == nullptr) return {};
    const UiAction& action = turn->action;
    if (action.any()) claim_requests(ui_.player_of(index_of(*turn)));
    report(turn, action.press || action.step.x != 0);
    return {true, action.press, action.step.x, action.point};
}

bool UiBuilder::add_button(Role role, PhraseOrText label, const UiBox& box) {
    Widget& widget = open(Kind::button, role, box);
    widget.label = std::move(label.value);
    widget.pressable = true;
    widget.focusable = widget.enabled;
    const UiTurn* turn = close();
    return report(turn, turn != nullptr && turn->action.press);
}

bool UiBuilder::button(PhraseOrText label, const UiBox& box) { return add_button(Role::button, std::move(label), box); }

bool UiBuilder::button(const UiBox& box, Content content) {
    Widget& widget = open(box.across ? Kind::row : Kind::column, Role::button, box);
    widget.pressable = true;
    widget.focusable = widget.enabled;
    content();
    const UiTurn* turn = close();
    return report(turn, turn != nullptr && turn->action.press);
}

bool UiBuilder::add_tabs(int& index, int count, Callback<int, Phrase&> name_tab) {
    RONDO_ASSERT(count > 0, "these tabs have no names; give one at least");
    const int before = index;
    if (index < 0 || index >= count) index = 0;
    const int only = open(Kind::row, Role::none, {.align = UiAlign::center, .gap = 0}).player;
    int turned = 0;
    for (std::size_t which = 0; which < turns_.size() && ui_.options.input == UiInput::all && writer_.enabled;
         ++which) {
        const int player = ui_.player_of(which);
        if (turns_[which].consumed || (only >= 0 && only != player) || std::exchange(turns_[which].had_tabs, true))
            continue;
        const std::optional<InputControl> control = t_.frame_.player(player).control;
        if (control != InputControl(Gamepad::left_shoulder) && control != InputControl(Gamepad::right_shoulder))
            continue;
        turned = control == InputControl(Gamepad::left_shoulder) ? -1 : 1;
        claim_requests(player);
    }
    index = (index + turned + count) % count;
    const std::size_t first = writer_.widgets.size();
    for (int tab = 0; tab < count; ++tab) {
        Phrase name;
        name_tab(tab, name);
        if (add_button(Role::tab, std::move(name), {.share = 1})) index = tab;
        if (tab == index && index != before && turned != 0) report(nullptr, true);
    }
    writer_.widgets[first + index].selected = true;
    close();
    writer_.turn_to(index);
    return index != before;
}

UiBuilder& UiBuilder::tooltip(PhraseOrText words) {
    return tooltip([&] { text(std::move(words)); });
}

// Its widgets are listed only while it shows.
UiBuilder& UiBuilder::tooltip(Content content) {
    // Even what is disabled takes the focus then, so that the player can learn why.
    last().focusable = true;
    writer_.note_focusable();
    bool shows = false;
    for (std::size_t which = 0; which < turns_.size(); ++which) {
        const UiFocus& focus = ui_.focus_of(which);
        shows |= turns_[which].place == last().place && !focus.left &&
                 (focus.shown || ui_.options.input != UiInput::pointer) && focus.tooltip.done(t_) && !carried();
    }
    if (!shows) return *this;

    const int target = last_;
    UiTurn* const turn = last_turn_;
    const bool enabled = std::exchange(writer_.enabled, true);
    open(Kind::tooltip, Role::tooltip, {}).count = target;
    content();
    close();
    writer_.enabled = enabled;
    last_ = target;
    last_turn_ = turn;
    return *this;
}

}  // namespace rondo
