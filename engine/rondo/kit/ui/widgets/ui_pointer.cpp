#include <algorithm>

#include <rondo/kit/ui/widgets/ui_input.hpp>

// What the mouse or a finger does: it hovers, clicks, slides, scrolls and drags.
namespace rondo::detail {
namespace {

using Held = UiGrab::Kind;

constexpr Duration touch_to_lift = 300_ms;

}  // namespace

int UiReader::scroll_bar_at(Vec2 point) {
    const UiLayout& laid = layout();
    for (int area = static_cast<int>(laid.places.size()) - 1; area >= 0; --area) {
        const WidgetPlace& place = laid.places[area];
        if (place.overflows() && place.clip.contains(point) &&
            laid.rail_of(area).grown(0.29f * laid.em).contains(point))
            return area;
    }
    return -1;
}

void UiReader::grab(int under) {
    const UiLayout& laid = layout();
    const Vec2 pos = input_.pointer.pos;
    hands_.grab = {};
    if (const int area = scroll_bar_at(pos); area >= 0) {
        hands_.grab = {Held::scroll_bar, laid.widgets[area].place, pos};
    } else if (under >= 0) {
        const Widget& widget = laid.widgets[under];
        const bool slides = widget.kind == Widget::Kind::slider || widget.kind == Widget::Kind::control;
        const bool on_track =
            slides && widget.reachable_by(player_) && laid.control_of(under).grown(laid.em / 2).contains(pos);
        hands_.grab = {on_track ? Held::track : Held::widget, widget.place, pos};
        if (widget.drag >= 0) hands_.hold = t_.after(touch_to_lift, Clock::unscaled);
        if (!widget.scrolls()) move_focus(under);
        if (on_track && widget.kind == Widget::Kind::control) turn_.action.press = true;
    }
}

void UiReader::drag(int under) {
    const UiLayout& laid = layout();
    const Vec2 pos = input_.pointer.pos;
    UiGrab& held = hands_.grab;
    int index = widget_at(laid.widgets, held.place);
    const Vec2 moved = (pos - held.pos) * Vec2{laid.mirrored ? -1.0f : 1.0f, 1};

    if (held.kind == Held::widget && index >= 0) {
        const int down = std::abs(moved.y) > laid.em / 2 ? laid.scroll_area_of(index, 1) : -1;
        const int area = down >= 0 || std::abs(moved.x) <= laid.em / 2 ? down : laid.scroll_area_of(index, 0);
        // A finger scrolls, unless it has rested on the widget first.
        const bool lifts = index == focus_.widget && laid.widgets[index].drag >= 0 && laid.widgets[index].enabled &&
                           focused() != nullptr && (area < 0 || viewer_.fingertip <= 0 || hands_.hold.done(t_));
        if (lifts && moved.length() > laid.em / 2) {
            held.kind = Held::carried;
            pick_up();
        } else if (area >= 0) {
            held = {Held::content, laid.widgets[area].place, held.pos};
            index = area;
        }
    }

    if (held.kind == Held::carried) {
        if (under >= 0 && !laid.widgets[under].scrolls()) move_focus(under);
        // Near an end of an area, it scrolls towards the rest.
        if (const int area = under >= 0 ? laid.scroll_area_of(under, 1) : -1; area >= 0) {
            const Rect calm = laid.places[area].area.grown(-laid.em);
            scroll_by(area, (pos.y < calm.y ? -0.25 : pos.y > calm.max().y ? 0.25 : 0) * laid.em);
        }
    } else if (index < 0 || !laid.places[index].overflows() || held.kind == Held::widget) {
        return;
    } else if (const int axis = laid.widgets[index].axis(); held.kind == Held::content) {
        scroll_by(index, -part_of(moved, axis));
    } else if (held.kind == Held::scroll_bar) {
        const Rect rail = laid.rail_of(index);
        const WidgetPlace& place = laid.places[index];
        const double along = (part_of(pos, axis) - part_of(rail, axis)) / std::max(span_of(rail, axis), 1.0f);
        const double whole = place.most_offset - place.least_offset + span_of(rail, axis);
        const double middle = (axis == 0 && laid.mirrored ? 1 - along : along) * whole;
        ui_.set_scroll(laid.scrolled_to(index, place.least_offset + middle - span_of(rail, axis) / 2));
    }
    held.pos = pos;
}

// What an area cannot take goes to the one around it. Most mice have only the one wheel, so it serves a row too.
void UiReader::read_wheel(int under) {
    const UiLayout& laid = layout();
    const Vec2 wheel = input_.pointer.wheel;
    const int on_bar = scroll_bar_at(input_.pointer.pos);
    for (int area = on_bar >= 0 ? on_bar : std::max(under, 0); area >= 0; area = laid.widgets[area].parent) {
        if (!laid.places[area].overflows()) continue;
        const bool sideways = laid.widgets[area].axis() == 0 && wheel.x != 0;
        if (scroll_by(area, (sideways ? (laid.mirrored ? -wheel.x : wheel.x) : -wheel.y) * laid.notch(area))) return;
    }
    // The wheel works a screen's only area from anywhere.
    const auto overflows = [](const WidgetPlace& place) { return place.overflows(); };
    if (ui_.options.input != UiInput::all || std::ranges::count_if(laid.places, overflows) != 1) return;
    const auto only = static_cast<int>(std::ranges::find_if(laid.places, overflows) - laid.places.begin());
    scroll_by(only, -wheel.y * laid.notch(only));
}

void UiReader::read_pointer() {
    const PointerInput& pointer = input_.pointer;
    UiGrab& held = hands_.grab;
    if (!pointer.moved && !pointer.pressed && held.kind == Held::nothing && pointer.wheel == Vec2{}) return;
    const UiLayout& laid = layout();
    const int under = laid.solid_at(pointer.pos);

    if (pointer.pressed) {
        grab(under);
    } else if (pointer.moved && held.kind == Held::nothing && under >= 0 && !laid.widgets[under].scrolls()) {
        move_focus(under);
    }
    if ((pointer.moved || pointer.pressed) && laid.widgets[1].role != Widget::Role::menu) {
        focus_.left = under != focus_.widget;
        focus_.shown = true;
    }
    drag(under);
    if (pointer.wheel != Vec2{}) read_wheel(under);

    const Widget* widget = focused();
    const bool on_focus = widget != nullptr && widget->place == held.place;
    const bool clicked = held.kind == Held::widget && pointer.released && on_focus && under == focus_.widget;
    if (clicked && hands_.carried >= 0) {
        put_down();
    } else if (clicked || (held.kind == Held::track && on_focus)) {
        const Rect control = laid.control_of(focus_.widget);
        turn_.action.press |= clicked;
        if ((!clicked || control.contains(pointer.pos)) && !control.empty()) {
            const Vec2 point = Rect{0, 0, 1, 1}.clamp((pointer.pos - control.min()) / control.size());
            turn_.action.point = laid.mirrored && widget->edits() ? Vec2{1 - point.x, point.y} : point;
        }
    }
    if (pointer.down) return;
    if (held.kind == Held::carried && under == focus_.widget) put_down();
    if (held.kind == Held::carried) hands_.carried = -1;
    held = {};
}

}  // namespace rondo::detail
