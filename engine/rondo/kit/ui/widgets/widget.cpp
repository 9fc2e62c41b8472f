#include <algorithm>

#include <rondo/kit/ui/widgets/widget.hpp>
#include <rondo/state/binary/hash.hpp>

namespace rondo::detail {
namespace {

constexpr std::size_t deepest_widget = 64;

std::uint32_t chained(std::uint32_t so_far, std::uint64_t more) {
    const std::uint64_t mixed = ((std::uint64_t{so_far} << 32 | so_far) ^ (more + 1)) * 0x9E3779B97F4A7C15;
    return static_cast<std::uint32_t>(((mixed ^ mixed >> 29) * 0xBF58476D1CE4E5B9) >> 32) | 1;
}

bool is_length(float length) { return length >= -1 && length <= UiBox::fill; }

bool has_sound_lengths(const Widget& widget) {
    const std::array lengths{widget.size.x,
                             widget.size.y,
                             widget.share,
                             widget.gap,
                             widget.padding,
                             widget.text_size,
                             std::abs(widget.anchor.x),
                             std::abs(widget.anchor.y)};
    return std::ranges::all_of(lengths, is_length);
}

}  // namespace

void list_children(const Widgets& widgets, int parent, std::vector<int>& children) {
    children.clear();
    for (int child = parent + 1; child < widgets[parent].end; child = widgets[child].end) {
        if (!widgets[child].floats()) children.push_back(child);
    }
}

int widget_at(const Widgets& widgets, std::uint32_t place) {
    const auto found = std::ranges::find(widgets, place, &Widget::place);
    return found != widgets.end() ? static_cast<int>(found - widgets.begin()) : -1;
}

bool is_widget_tree(const Widgets& widgets) {
    std::vector<int> ancestors;
    for (int index = 0; const Widget& widget : widgets) {
        while (!ancestors.empty() && widgets[ancestors.back()].end <= index) ancestors.pop_back();
        const bool nested = index == 0 ? widget.parent == -1 && widget.end == std::ssize(widgets)
                                       : widget.parent == ancestors.back() && widget.end <= widgets[widget.parent].end;
        const bool counted = widget.count >= 0 && widget.first >= 0 && widget.first <= widget.count &&
                             widget.rows >= 0 && (widget.kind != Widget::Kind::tooltip || widget.count < index);
        const bool known = widget.kind <= Widget::Kind::binding && widget.role <= Widget::Role::sign;
        const bool binds = widget.which.player >= 0 && widget.which.player < max_players;
        if (!nested || widget.end <= index || !counted || !known || !binds || !has_sound_lengths(widget) ||
            !is_length(widget.amount) || ancestors.size() > deepest_widget)
            return false;
        ancestors.push_back(index++);
    }
    return true;
}

WidgetWriter::WidgetWriter(std::size_t expected) : open_(1) {
    widgets.reserve(expected + 8);
    widgets.push_back({.place = 1, .kind = Widget::Kind::scroll, .role = Widget::Role::screen});
}

Widget& WidgetWriter::open(Widget::Kind kind, Widget::Role role, const UiBox& box) {
    RONDO_ASSERT(open_.size() <= deepest_widget, "widgets may lie {} deep; nest fewer", deepest_widget);
    const int parent = open_.back().index;
    const int only = box.player >= 0 ? box.player : widgets[parent].player;
    const std::uint32_t within = widgets[parent].place;
    Widget& widget = widgets.emplace_back();
    widget.style = box.style.hash;
    widget.parent = parent;
    widget.size = {box.width, box.height};
    widget.anchor = box.anchor.value_or(Vec2());
    widget.share = box.share;
    widget.gap = box.gap;
    widget.padding = box.padding;
    widget.text_size = box.text_size;
    widget.key = box.key;
    widget.drag = box.drag;
    widget.player = only;
    widget.color = box.color;
    widget.kind = kind;
    widget.role = role;
    widget.align = box.align;
    widget.anchored = box.anchor.has_value();
    widget.enabled = enabled;
    widget.focusable = enabled && (box.drag >= 0 || box.drop);
    widget.first_focus = box.focus;
    widget.selected = box.selected;
    widget.drop = box.drop;
    RONDO_ASSERT(has_sound_lengths(widget),
                 "a widget's length is negative, not a number, or over UiBox::fill; give one from 0 to that");

    // An area that scrolls keeps its position when something comes or goes above it. A tooltip moves no sibling.
    const std::uint64_t keyed = std::uint64_t{1} << 32 | static_cast<std::uint32_t>(box.key);
    if (widget.scrolls()) {
        widget.place = chained(chained(page_, 0), box.key >= 0 ? keyed : scroll_areas_++);
    } else {
        widget.place = chained(within, kind == Widget::Kind::tooltip ? std::uint64_t{2} << 32 | widgets.size()
                                       : box.key >= 0                ? keyed
                                                                     : open_.back().children++);
    }
    open_.push_back({static_cast<int>(widgets.size()) - 1});
    return widget;
}

int WidgetWriter::close() {
    const Open closed = open_.back();
    open_.pop_back();
    Widget& widget = widgets[closed.index];
    widget.end = static_cast<int>(widgets.size());
    const std::uint64_t words = widget.label.is_plain() ? hash_name(widget.label) : hash_of(widget.label);
    widget.name = chained(widget.name, (words ^ widget.sprite.hash()) + std::to_underlying(widget.kind));
    // Keys and a pad must be able to scroll what has no buttons.
    if (widget.scrolls() && !closed.has_focusable) widget.focusable = widget.enabled;
    if (open_.empty() || widget.kind == Widget::Kind::tooltip) return closed.index;

    open_.back().has_focusable |= closed.has_focusable || widget.focusable;
    widgets[widget.parent].name = chained(widgets[widget.parent].name, widget.name);
    return closed.index;
}

Widgets WidgetWriter::finish() {
    while (!open_.empty()) close();
    return std::move(widgets);
}

void WidgetWriter::turn_to(int page) { page_ = chained(page_, static_cast<std::uint64_t>(page)); }

}  // namespace rondo::detail
