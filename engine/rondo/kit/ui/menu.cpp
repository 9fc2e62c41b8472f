#include <algorithm>
#include <ranges>

#include <rondo/kit/ui/menu.hpp>
#include <rondo/kit/ui/menu_input.hpp>
#include <rondo/kit/ui/menu_layout.hpp>
#include <rondo/kit/ui/text_edit.hpp>
#include <rondo/scene/slot_request_kinds.hpp>

namespace rondo {

using namespace detail;
using Kind = MenuRow::Kind;

namespace {

constexpr Duration binding_timeout = 5_s;  // a player who has no such device must be able to leave
constexpr Duration binding_release = 250_ms;
constexpr float max_slider_steps = 1e6f;

// Worked out from the count of steps, so that no error builds up, and ten tenths are exactly 1.
float stepped(float value, const RowInput& row_input, const SliderOptions& range) {
    const double span = double{range.max} - range.min;
    const double steps = span / range.step;
    const double last = std::ceil(steps - 1e-3);
    const double now = (double{value} - range.min) / range.step;
    const double wanted = row_input.point        ? (*row_input.point == 1 ? last : std::round(*row_input.point * steps))
                          : row_input.step.x > 0 ? std::floor(now + 1e-3) + 1
                                                 : std::ceil(now - 1e-3) - 1;
    if (!(wanted > 0)) return range.min;
    if (wanted >= last) return range.max;
    return static_cast<float>(range.min + (last - steps < 1e-3 ? span * wanted / last : range.step * wanted));
}

std::string slider_text(float value, const SliderOptions& range) {
    if (range.min == 0 && range.max == 1) return format_text("{:.0f}%", value * 100);
    int decimals = 0;
    float step = range.step;
    for (; decimals < 3 && std::abs(step - std::round(step)) > step / 1000; ++decimals) step *= 10;
    return format_text("{:.{}f}", value, decimals);
}

}  // namespace

MenuBuilder::MenuBuilder(MenuState& menu, Tick& t, MenuOptions options)
    : menu_(menu),
      t_(t),
      scope_(t.for_player(options.player == MenuOptions{}.player ? default_player(t) : options.player)),
      consumed_(menu.editing || static_cast<const Step&>(t).count == 0) {
    menu.options = std::move(options);
    menu.options.player = t.player();
    menu.fingertip = input().fingertip();
    // A tap on the menu may also be on one of the touch screen's controls that are not drawn.
    const PointerInput& pointer = input().pointer;
    if (menu.fingertip > 0 && pointer.pressed && MenuLayout(menu, t.view).panel.contains(pointer.pos)) consumed_ = true;
    row_input_ = read_menu_input(menu, t);
    rows_.reserve(menu.rows.size());
}

// A menu that the whole match waits on must not be left to a player who is not there.
int MenuBuilder::default_player(const Tick& t) {
    const MatchRoster& roster = t.roster();
    const bool unmanned = roster.online() && roster.players[t.scene_player_] != PlayerPresence::here;
    return unmanned && t.context_.world == nullptr ? roster.host : t.scene_player_;
}

MenuBuilder::~MenuBuilder() {
    replace_menu_rows(menu_, t_, std::move(rows_));
    // The host has only lent its hands. The game that is saved is not its own, and nor are the slots.
    if (default_player(t_) == t_.scene_player_ || menu_.options.player != default_player(t_)) return;
    for (Request& request : t_.context_.output.requests | std::views::drop(t_.marks_.requests)) {
        if (request.player == menu_.options.player && is_for_a_slot(request)) request.player = t_.scene_player_;
    }
}

// At each row, since two players' menus may be listed side by side.
void MenuBuilder::claim_requests() const { t_.context_.player = menu_.options.player; }

// Says whether this tick's input is meant for the new row.
bool MenuBuilder::add(Kind kind, PhraseOrText label) {
    claim_requests();
    const auto index = std::ssize(rows_);
    rows_.push_back({.kind = kind, .label = std::string(std::string_view(label.value)), .enabled = enabled_});
    if (!label.value.is_plain()) rows_.back().label_phrase = std::move(label.value);
    return enabled_ && index == menu_.focus && index < std::ssize(menu_.rows) && menu_.rows[index].kind == kind;
}

bool MenuBuilder::report(bool happened) {
    if (happened && menu_.options.press_sound) t_.play(menu_.options.press_sound);
    return happened;
}

Input MenuBuilder::input() const { return t_.input.player(menu_.options.player); }

bool MenuBuilder::clicked_away() const {
    return input().pointer.pressed && MenuLayout(menu_, t_.view).row_at(input().pointer.pos) != menu_.focus;
}

bool MenuBuilder::pressed(HashedName action) const {
    claim_requests();
    return input().pressed(action) && !consumed_;
}

void MenuBuilder::label(PhraseOrText text) { static_cast<void>(add(Kind::label, std::move(text))); }

bool MenuBuilder::button(PhraseOrText label) { return report(add(Kind::button, std::move(label)) && row_input_.press); }

bool MenuBuilder::toggle(PhraseOrText label, bool& value) {
    const bool changed =
        add(Kind::toggle, std::move(label)) && (row_input_.press || row_input_.step.x == (value ? -1 : 1));
    if (changed) value = !value;
    rows_.back().amount = value ? 1 : 0;
    return report(changed);
}

bool MenuBuilder::slider(PhraseOrText label, float& value, const SliderOptions& options) {
    const float span = options.max - options.min;
    RONDO_ASSERT(span >= 0 && options.step > 0 && span / options.step <= max_slider_steps,
                 "the slider '{}' cannot run from {} to {} by {}; give a min up to its max, and a step above 0 that "
                 "crosses them in a million",
                 std::string_view(label.value), options.min, options.max, options.step);
    bool changed = false;
    if (add(Kind::slider, std::move(label)) && (row_input_.point || row_input_.step.x != 0)) {
        const float next = stepped(value, row_input_, options);
        changed = std::exchange(value, next) != next;
    }
    rows_.back().value = slider_text(value, options);
    rows_.back().amount = span > 0 && value > options.min ? clamped((value - options.min) / span, 0, 1) : 0;
    return report(changed);
}

bool MenuBuilder::slider(PhraseOrText label, int& value, int min, int max) {
    // From 0, since a float cannot hold every large int.
    auto offset = static_cast<float>(std::int64_t{value} - min);
    const bool changed =
        slider(std::move(label), offset, {.max = static_cast<float>(std::int64_t{max} - min), .step = 1});
    if (changed) value = min + static_cast<int>(offset);
    rows_.back().value = format_text("{}", value);
    return changed;
}

bool MenuBuilder::add_choice(PhraseOrText label, int& index, int count) {
    RONDO_ASSERT(count > 0, "the choice '{}' has nothing to choose from; give it a name at least",
                 std::string_view(label.value));
    const int before = index;
    if (index < 0 || index >= count) index = 0;  // as a settings file from another build can leave it
    if (add(Kind::choice, std::move(label))) {
        const int pressed = row_input_.point && *row_input_.point < 1.0f / 3 ? -1 : 1;
        index = (index + (row_input_.press ? pressed : row_input_.step.x) + count) % count;
    }
    return report(index != before);
}

void MenuBuilder::show_choice(PhraseOrText name) {
    rows_.back().value = std::string_view(name.value);
    if (!name.value.is_plain()) rows_.back().value_phrase = std::move(name.value);
}

bool MenuBuilder::text_field(PhraseOrText label, std::string& value, int limit) {
    RONDO_ASSERT(limit > 0, "the text field '{}' has a limit of {}; give one above 0", std::string_view(label.value),
                 limit);
    const bool mine = add(Kind::text_field, std::move(label));
    TextEdit& draft = menu_.draft;
    bool accepted = false;
    if (mine && !menu_.editing && report(row_input_.press)) {
        menu_.editing = true;
        begin_edit(draft, value, limit);
        t_.emit(requests::TextEntry{.field = MenuLayout(menu_, t_.view).control(menu_.focus, Kind::text_field),
                                    .edit_keys = true});
    } else if (mine && menu_.editing) {
        const MenuLayout layout(menu_, t_.view);
        const Rect control = layout.control(menu_.focus, Kind::text_field);
        const Rect box = Rect::around(control.center(), {control.w - 0.8f * layout.em, 1.35f * layout.em});
        const EditOutcome outcome = edit_text(draft, t_, input(),
                                              {row_input_.step,
                                               row_input_.press || clicked_away(),
                                               menu_.on_pad,
                                               limit,
                                               box,
                                               {.size = layout.em, .font = menu_.options.font}});
        accepted = outcome == EditOutcome::accepted;
        if (accepted) value = edited_text(draft);
        menu_.editing = outcome == EditOutcome::editing;
        if (!menu_.editing) draft = {};
    }

    const bool open = mine && menu_.editing;
    rows_.back().value = open ? draft.before + draft.composing + draft.after : value;
    return report(accepted);
}

bool MenuBuilder::add_secret_field(PhraseOrText label, std::string_view secret) {
    const bool mine = add(Kind::secret_field, std::move(label));
    rows_.back().value.assign(static_cast<std::size_t>(t_.secret_length(secret)), '*');
    // A menu that is listed for the first time has no focus yet, and its player may be typing already.
    const auto passed_over = [](const MenuRow& row) { return !row.enabled || row.kind == Kind::label; };
    auto candidates = rows_ | std::views::drop(std::max(menu_.focus, 0));
    if (menu_.rows.empty() && std::ranges::find_if_not(candidates, passed_over) == rows_.end() - 1)
        t_.ask_for_secret(secret, t_.view);
    if (!mine) return false;

    bool accepted = false;
    if (!menu_.editing) {
        menu_.editing = report(row_input_.press);
    } else {
        accepted = row_input_.press || clicked_away();
        const bool dropped = !accepted && input().pressed("back");
        if (dropped) t_.forget_secret(secret);
        menu_.editing = !accepted && !dropped;
    }
    // Also before the row is pressed: the keys of a player who types at once would be recorded.
    t_.ask_for_secret(secret, MenuLayout(menu_, t_.view).control(menu_.focus, Kind::secret_field));
    return report(accepted);
}

bool MenuBuilder::binding(PhraseOrText label, HashedName action, ControlChoice which) {
    static_cast<void>(t_.input.down(action));  // reports a misspelt action now, and not when it is first drawn
    const bool mine = add(Kind::binding, std::move(label));
    rows_.back().value = action.text;
    rows_.back().which = which;
    if (!mine) return false;
    if (!menu_.editing) {
        menu_.editing = report(row_input_.press);
        if (menu_.editing) menu_.wait = t_.after(binding_timeout, Clock::unscaled);
        return false;
    }

    // Escape and Start always give up, so they cannot be bound. Any other control can, even one that means `back`.
    const std::optional<InputControl> control = input().control();
    const bool gives_up = control == InputControl(Keyboard::escape) || control == InputControl(Gamepad::start);
    const bool fits = control && !gives_up && std::holds_alternative<Gamepad>(*control) == which.gamepad;
    if (fits) t_.rebind(action, *control, which.side, which.player);
    if (fits || gives_up || menu_.wait.done(t_) || input().pointer.pressed || input().pressed("back")) {
        menu_.editing = menu_.armed = false;
        menu_.wait = fits ? t_.after(binding_release, Clock::unscaled) : Timer{};
    }
    return report(fits);
}

void MenuPanel::set_focus(int row) {
    state_.focus = state_.rows.empty() ? row : next_usable_row(state_, row, 1);
    state_.scroll.reset();
    state_.editing = state_.armed = false;
    state_.wait = {};
}

Rect MenuPanel::area(Rect view) const { return MenuLayout(state_, view).panel; }

Rect MenuPanel::list_area(Rect view) const { return MenuLayout(state_, view).list; }

Rect MenuPanel::row_area(int row, Rect view) const { return MenuLayout(state_, view).row(row); }

Rect MenuPanel::control_area(int row, Rect view) const {
    RONDO_ASSERT(row >= 0 && row < std::ssize(rows()), "this menu has no row {}; it has {}, from 0", row,
                 rows().size());
    return MenuLayout(state_, view).control(row, rows()[row].kind);
}

}  // namespace rondo
