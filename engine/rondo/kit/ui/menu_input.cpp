#include <rondo/kit/ui/menu_input.hpp>
#include <rondo/kit/ui/menu_layout.hpp>
#include <rondo/scene/tick.hpp>

namespace rondo::detail {
namespace {

constexpr Duration repeat_delay = 400_ms;
constexpr Duration repeat_period = 100_ms;
constexpr float push_to_step = 0.5f;
constexpr float push_to_hold = 0.3f;  // lower, so that a trembling stick does not step twice

bool usable(const MenuState& menu, int index) {
    if (index < 0 || index >= std::ssize(menu.rows)) return false;
    return menu.rows[index].enabled && menu.rows[index].kind != MenuRow::Kind::label;
}

Vec2i direction_of(Vec2 axis, Vec2i held) {
    if (dot(axis, held) > push_to_hold) return held;
    if (axis.length() <= push_to_step) return {};
    if (std::abs(axis.x) > std::abs(axis.y)) return {axis.x > 0 ? 1 : -1, 0};
    return {0, axis.y > 0 ? 1 : -1};
}

// A direction that is held while it is `ignored` does nothing until it is let go.
Vec2i read_step(AxisRepeat& repeat, const Tick& t, const Input& input, bool ignored) {
    const Vec2i direction = direction_of(input.axis("move"), repeat.held);
    const bool turned = std::exchange(repeat.held, direction) != direction;
    // A finger on the menu is also on the touch screen's stick.
    if (ignored || direction == Vec2i{} || input.pointer.down || input.pointer.released) {
        repeat.next = {};
        return {};
    }
    if (turned) {
        repeat.next = t.after(repeat_delay, Clock::unscaled);
    } else if (repeat.next.fired(t)) {
        repeat.next = t.after(repeat_period, Clock::unscaled);
    } else {
        return {};
    }
    return direction;
}

// A control that is also `fire` counts when it comes up. Otherwise "Resume" would hand the game a held trigger.
bool read_confirm(bool& armed, const Input& input) {
    if (input.pressed("confirm")) {
        armed = input.pressed("fire") && !input.released("confirm");
        return !armed;
    }
    if (!armed || (input.down("confirm") && !input.released("confirm"))) return false;
    armed = false;
    return true;
}

void move_focus(MenuState& menu, Tick& t, int row) {
    if (!usable(menu, row) || std::exchange(menu.focus, row) == row) return;
    menu.armed = false;
    if (menu.options.move_sound) t.play(menu.options.move_sound);
}

void read_pointer(MenuState& menu, Tick& t, const MenuLayout& layout, RowInput& row_input) {
    using Held = MenuDrag::Kind;
    const PointerInput& pointer = t.input.player(menu.options.player).pointer;
    const int focus_before = menu.focus;
    MenuDrag& grab = menu.grab;
    const int under = layout.row_at(pointer.pos);

    if (pointer.pressed && layout.list.contains(pointer.pos)) {
        const bool on_track = usable(menu, under) && menu.rows[under].kind == MenuRow::Kind::slider &&
                              layout.control(under, MenuRow::Kind::slider).grown(layout.em / 2).contains(pointer.pos);
        grab = {on_track ? Held::slider : Held::row, under, pointer.pos, layout.scroll};
        move_focus(menu, t, under);
    } else if (pointer.moved && grab.kind == Held::nothing) {
        move_focus(menu, t, under);
    }

    // The list must not slide away under the pointer to follow the focus that it has moved.
    if (menu.focus != focus_before && layout.most_scroll > 0) menu.scroll = layout.scroll;

    const float dragged = pointer.pos.y - grab.from.y;
    if (grab.kind == Held::row && layout.most_scroll > 0 && std::abs(dragged) > layout.em / 2) grab.kind = Held::list;
    if (grab.kind == Held::list || (pointer.wheel.y != 0 && layout.most_scroll > 0)) {
        const float wanted =
            grab.kind == Held::list ? grab.scroll - dragged / layout.row_height : layout.scroll - pointer.wheel.y;
        menu.scroll = clamped(wanted, 0, layout.most_scroll);
    }

    const bool clicked = grab.kind == Held::row && pointer.released && under == grab.row;
    if ((clicked || grab.kind == Held::slider) && grab.row == menu.focus && usable(menu, grab.row)) {
        const Rect control = layout.control(grab.row, menu.rows[grab.row].kind);
        row_input.press = clicked;
        if (!clicked || control.contains(pointer.pos)) {
            row_input.point = control.w > 0 ? clamped((pointer.pos.x - control.x) / control.w, 0, 1) : 0;
        }
    }
    if (!pointer.down) grab = {};
}

}  // namespace

int next_usable_row(const MenuState& menu, int start, int direction) {
    const auto count = static_cast<int>(menu.rows.size());
    for (int i = 0; i < count; ++i) {
        const int row = ((start % count + i * direction) % count + count) % count;
        if (usable(menu, row)) return row;
    }
    return -1;
}

RowInput read_menu_input(MenuState& menu, Tick& t) {
    const Input input = t.input.player(menu.options.player);
    const bool loading = static_cast<const Step&>(t).count == 0;
    // `load` cannot see what is held, so the menu opens at the update after it.
    const auto tick = static_cast<std::uint32_t>(t.tick);
    const bool opened = std::exchange(menu.tick, loading ? 0 : tick) + 1 != tick || menu.rows.empty();
    if (opened) {
        menu.armed = false;
        menu.grab = {};
    }
    if (const auto control = input.control()) menu.on_pad = std::holds_alternative<Gamepad>(*control);

    RowInput row_input;
    const bool held_over = opened && !input.pressed("move");
    row_input.step = read_step(menu.repeat, t, input, held_over || !menu.wait.done(t));
    if (loading || menu.rows.empty()) return {};
    row_input.press = read_confirm(menu.armed, input);
    if (menu.editing) return row_input;

    if (row_input.step.y != 0) {
        move_focus(menu, t, next_usable_row(menu, menu.focus + row_input.step.y, row_input.step.y));
    }
    if (row_input.step != Vec2i{} || row_input.press) menu.scroll.reset();
    read_pointer(menu, t, MenuLayout(menu, t.view), row_input);
    return row_input;
}

void replace_menu_rows(MenuState& menu, const Tick& t, std::vector<MenuRow> rows) {
    const int before = menu.focus;
    const bool was_editing = menu.editing;
    const bool had_focus = usable(menu, before);
    const std::vector<MenuRow> old = std::exchange(menu.rows, std::move(rows));
    menu.fitted_width = fitted_width(menu, t.assets);

    // A row is known by its place while their number holds, so that its label can change; and otherwise by its label.
    if (had_focus && old.size() != menu.rows.size()) {
        int nearest = -1;
        for (int row = 0; row < std::ssize(menu.rows); ++row) {
            const bool nearer = nearest < 0 || std::abs(row - before) < std::abs(nearest - before);
            if (nearer && label_of(menu.rows[row]) == label_of(old[before])) nearest = row;
        }
        menu.editing = menu.editing && nearest >= 0;
        if (nearest >= 0) menu.focus = nearest;
    }
    const bool past_end = menu.focus >= std::ssize(menu.rows);
    if (!usable(menu, menu.focus)) {
        menu.focus =
            past_end ? next_usable_row(menu, -1, -1) : next_usable_row(menu, menu.focus < 0 ? 0 : menu.focus, 1);
        menu.editing = false;
    }
    if (menu.editing && (!had_focus || menu.rows[menu.focus].kind != old[before].kind)) menu.editing = false;
    if (was_editing && !menu.editing) menu.wait = {};
    if (menu.focus != before || !had_focus) menu.scroll.reset();
}

}  // namespace rondo::detail
