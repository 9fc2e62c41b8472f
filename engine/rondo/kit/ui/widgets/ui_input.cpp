#include <algorithm>

#include <rondo/kit/ui/widgets/ui_focus.hpp>
#include <rondo/kit/ui/widgets/ui_input.hpp>
#include <rondo/text/direction.hpp>

namespace rondo::detail {
namespace {

constexpr Duration repeat_delay = 400_ms;
constexpr Duration repeat_period = 100_ms;
constexpr Duration tooltip_delay = 350_ms;
constexpr Duration hold_to_lift = 300_ms;
constexpr float push_to_step = 0.5f;
constexpr float push_to_hold = 0.3f;  // lower, so that a trembling stick does not step twice

Vec2i direction_of(Vec2 axis, Vec2i held) {
    if (dot(axis, held) > push_to_hold) return held;
    if (axis.length() <= push_to_step) return {};
    if (std::abs(axis.x) > std::abs(axis.y)) return {axis.x > 0 ? 1 : -1, 0};
    return {0, axis.y > 0 ? 1 : -1};
}

bool takes_sideways_steps(const Widget& widget) {
    using Kind = Widget::Kind;
    return widget.enabled &&
           (widget.kind == Kind::control || (widget.kind >= Kind::toggle && widget.kind <= Kind::choice));
}

}  // namespace

void restart_tooltip(UiFocus& focus, const Tick& t) {
    focus.tooltip = t.after(tooltip_delay, Clock::unscaled);
    focus.left = false;
}

UiReader::UiReader(UiState& ui, Tick& t, std::size_t which, const UiViewer& viewer, bool opened)
    : ui_(ui),
      t_(t),
      player_(ui.player_of(which)),
      input_(t.input.player(player_)),
      hands_(ui.hands[which]),
      focus_(ui.focus_of(which)),
      viewer_(viewer),
      opened_(opened) {}

const UiLayout& UiReader::layout() { return layout_ ? *layout_ : layout_.emplace(ui_, viewer_); }

const Widget* UiReader::focused() const {
    const bool has_one = focus_.widget >= 0 && focus_.widget < std::ssize(ui_.widgets);
    return has_one && ui_.widgets[focus_.widget].reachable_by(player_) ? &ui_.widgets[focus_.widget] : nullptr;
}

// A direction that is held while it is `ignored` does nothing until it is let go.
Vec2i UiReader::read_step(bool ignored) {
    AxisRepeat& repeat = hands_.repeat;
    const Vec2i direction = direction_of(input_.axis("move"), repeat.held);
    const bool turned = std::exchange(repeat.held, direction) != direction;
    // A finger on a widget is also on the touch screen's stick.
    if (ignored || direction == Vec2i{} || input_.pointer.down || input_.pointer.released) {
        repeat.next = {};
        return {};
    }
    if (turned) {
        repeat.next = t_.after(repeat_delay, Clock::unscaled);
    } else if (repeat.next.fired(t_)) {
        repeat.next = t_.after(repeat_period, Clock::unscaled);
    } else {
        return {};
    }
    return direction;
}

// A control that is also `fire` counts when it comes up. Otherwise "Resume" would hand the game a held trigger. So does
// any on a button that can be dragged, since holding it picks that up.
bool UiReader::read_confirm() {
    const Widget* widget = focused();
    const bool lifts =
        widget != nullptr && widget->enabled && widget->pressable && widget->drag >= 0 && hands_.carried < 0;
    if (input_.pressed("confirm")) {
        hands_.armed = (lifts || input_.pressed("fire")) && !input_.released("confirm");
        if (lifts) hands_.hold = t_.after(hold_to_lift, Clock::unscaled);
        return !hands_.armed;
    }
    if (!hands_.armed) return false;
    const bool held = input_.down("confirm") && !input_.released("confirm");
    hands_.armed = held && !(lifts && hands_.hold.done(t_));
    if (held && !hands_.armed) pick_up();
    return !held;
}

bool UiReader::move_focus(int index) {
    if (index < 0 || !ui_.widgets[index].reachable_by(player_) || std::exchange(focus_.widget, index) == index)
        return false;
    hands_.armed = false;
    hands_.pending = {};
    if (ui_.widgets[1].role != Widget::Role::menu) restart_tooltip(focus_, t_);
    if (const AssetId sound = layout().sheet.move_sound) t_.play(sound);
    return true;
}

bool UiReader::scroll_by(int area, double distance) {
    if (area < 0) return false;
    const WidgetPlace& place = layout().places[area];
    const double room = distance < 0 ? place.offset - place.least_offset : place.most_offset - place.offset;
    if (distance == 0 || room < 0.01) return false;
    ui_.set_scroll(layout().scrolled_to(area, place.offset + distance));
    return true;
}

void UiReader::pick_up() {
    hands_.carried = focused()->drag;
    int row = focus_.widget;
    while (row > 0 && ui_.widgets[ui_.widgets[row].parent].kind != Widget::Kind::list) row = ui_.widgets[row].parent;
    hands_.carried_from = row > 0 ? ui_.widgets[ui_.widgets[row].parent].place : 0;
    hands_.carried_row = ui_.widgets[row].key;
    if (const AssetId sound = layout().sheet.move_sound) t_.play(sound);
}

void UiReader::put_down() {
    const Widget* target = focused();
    const int carried = std::exchange(hands_.carried, -1);
    if (target != nullptr && target->drop && target->drag != carried) turn_.action.drop = carried;
}

void UiReader::read_keys() {
    UiAction& action = turn_.action;
    const Vec2i step = action.step;
    if (hands_.carried >= 0 && input_.pressed("back")) {
        hands_.carried = -1;
        hands_.grab = {};
    }
    const Widget* widget = focused();
    if (step == Vec2i{} && !action.press) return;
    if (widget == nullptr) {
        move_focus(next_reachable(ui_.widgets, 0, 1, player_));
        action = {};
        return;
    }

    const int axis = step.x != 0 ? 0 : 1;
    const int onward = step.y + (is_right_to_left(viewer_.language) ? -step.x : step.x);
    if (step.x != 0 && takes_sideways_steps(*widget) && hands_.carried < 0) {
        if (widget->kind != Widget::Kind::control) action.step.x = onward;
    } else if (step != Vec2i{}) {
        action.step = {};
        const bool along = widget->scrolls() && widget->axis() == axis;
        if (along && scroll_by(focus_.widget, 2.0 * onward * layout().notch(focus_.widget))) return;
        move_focus(neighbour_of(layout(), focus_.widget, step, player_));
    }
    focus_.left = false;
    scroll_to_widget(ui_, focus_.widget);
    layout_.reset();

    if (action.press && hands_.carried >= 0) {
        put_down();
        action.press = false;
    } else if (action.press && focused()->drag >= 0 && !focused()->pressable && focused()->enabled) {
        pick_up();
        action.press = false;
    }
}

void UiReader::describe_focus() {
    const Widget* widget = focused();
    if (widget == nullptr) return;
    turn_.place = widget->place;
    turn_.name = widget->name;
    turn_.kind = widget->kind;
    turn_.any_name = hands_.editing || ui_.widgets[1].role == Widget::Role::menu;
    turn_.any_place = hands_.editing && std::ranges::count(ui_.widgets, widget->name, &Widget::name) == 1;
    if (hands_.pending.any() && !turn_.action.any()) {
        turn_.action = hands_.pending;
        turn_.any_name |= hands_.relabelled;
    }
    if (widget->kind != Widget::Kind::text_field && widget->kind != Widget::Kind::secret_field) return;
    const WidgetStyle& style = layout().places[focus_.widget].style;
    turn_.field = layout().value_of(focus_.widget);
    turn_.text_size = style.text_size * layout().em;
    turn_.font = style.font;
    turn_.clicked_away = input_.pointer.pressed && layout().solid_at(input_.pointer.pos) != focus_.widget;
}

UiTurn UiReader::read() {
    const bool loading = static_cast<const Step&>(t_).count == 0;
    const bool has_keys = ui_.options.input == UiInput::all;
    const bool deaf = loading || ui_.widgets.size() <= 1 || ui_.options.input == UiInput::none;
    if (opened_ || deaf) {
        hands_.armed = false;
        hands_.grab = {};
        hands_.carried = -1;
        hands_.pending = {};
    }
    if (const auto control = input_.control()) hands_.on_pad = std::holds_alternative<Gamepad>(*control);
    if (ui_.options.input == UiInput::none) hands_.editing = false;
    turn_.consumed = hands_.editing || hands_.carried >= 0 || loading || ui_.options.input == UiInput::none;

    const bool held_over = !has_keys || (opened_ && !input_.pressed("move"));
    const Vec2i step = read_step(held_over || !hands_.wait.done(t_));
    if (ui_.widgets.size() <= 1) return turn_;
    if (!deaf) {
        // A tap on a widget may also be on one of the touch screen's controls that are not drawn.
        const PointerInput& pointer = input_.pointer;
        if (viewer_.fingertip > 0 && pointer.pressed && layout().solid_at(pointer.pos) >= 0) turn_.consumed = true;
        turn_.action.step = step;
        turn_.action.press = has_keys && read_confirm();
        if (!hands_.editing) {
            read_keys();
            read_pointer();
        }
    }
    describe_focus();
    return turn_;
}

}  // namespace rondo::detail
