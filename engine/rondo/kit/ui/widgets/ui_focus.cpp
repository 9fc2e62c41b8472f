#include <algorithm>

#include <rondo/kit/ui/widgets/ui_focus.hpp>

namespace rondo::detail {
namespace {

// Looks for the best of some widgets in one direction from another.
class NeighbourSearch {
public:
    NeighbourSearch(const UiLayout& layout, int from, Vec2i direction, int player)
        : layout_(layout),
          from_(from),
          player_(player),
          axis_(direction.x != 0 ? 0 : 1),
          sign_(static_cast<float>(direction.x + direction.y)) {}

    enum class Reach : std::uint8_t { straight, aside, round };

    [[nodiscard]] int within(int scope, Reach reach) const {
        int best = -1;
        float least = 0;
        for (int index = scope; index < layout_.widgets[scope].end; ++index) {
            const std::optional<float> cost =
                index != from_ && is_stop(index, reach) ? cost_of(index, reach) : std::nullopt;
            if (!cost || (best >= 0 && *cost >= least - 1e-3f)) continue;
            best = index;
            least = *cost;
        }
        return best;
    }

    [[nodiscard]] bool is_stop(int index, Reach reach) const {
        const Widget& widget = layout_.widgets[index];
        const WidgetPlace& place = layout_.places[index];
        if (!widget.reachable_by(player_) || place.in_tooltip || (widget.scrolls() && !place.overflows())) return false;
        // From outside an area, only what it shows can be reached. A list that is not all listed has no ends here.
        for (int outer = widget.parent; outer > 0; outer = layout_.widgets[outer].parent) {
            const Widget& area = layout_.widgets[outer];
            const bool inside = from_ > outer && from_ < area.end;
            if (inside && reach == Reach::round && area.kind == Widget::Kind::list && area.count > area.rows &&
                axis_ == 1)
                return false;
            if (!inside && layout_.places[outer].overflows() &&
                !layout_.places[outer].area.contains(place.area.center()))
                return false;
        }
        return true;
    }

private:
    [[nodiscard]] std::optional<float> cost_of(int index, Reach reach) const {
        const Rect here = layout_.places[from_].area;
        const Rect there = layout_.places[index].area;
        const Vec2 apart = there.center() - here.center();
        const Vec2 touching = (there.size() + here.size()) / 2;
        const float ahead = sign_ * part_of(apart, axis_);
        const float off_center = std::abs(part_of(apart, 1 - axis_));
        const float aside = off_center - part_of(touching, 1 - axis_) + 0.5f;
        // Its nearer edge must lie beyond the middle of this one.
        const bool beyond = (reach == Reach::round ? -ahead : ahead) > span_of(there, axis_) / 2;
        if (!beyond || (aside > 0 && reach != Reach::aside)) return std::nullopt;
        return ahead - part_of(touching, axis_) + 3 * std::max(aside, 0.0f) + off_center / 20;
    }

    const UiLayout& layout_;
    int from_;
    int player_;
    int axis_;
    float sign_;
};

std::size_t count_without_tooltips(const Widgets& widgets) {
    std::size_t count = 0;
    for (std::size_t index = 0; index < widgets.size();) {
        const bool is_tooltip = widgets[index].kind == Widget::Kind::tooltip;
        count += is_tooltip ? 0 : 1;
        index = is_tooltip ? widgets[index].end : index + 1;
    }
    return count;
}

}  // namespace

int neighbour_of(const UiLayout& layout, int from, Vec2i direction, int player) {
    using Reach = NeighbourSearch::Reach;
    const Widgets& widgets = layout.widgets;
    const NeighbourSearch search(layout, from, direction, player);
    // What is in the same grid or scrolling area comes before what lies beyond it.
    for (int scope = std::max(widgets[from].parent, 0); scope >= 0; scope = widgets[scope].parent) {
        const bool is_grid = widgets[scope].kind == Widget::Kind::grid;
        if (!is_grid && !widgets[scope].scrolls()) continue;
        int found = search.within(scope, Reach::straight);
        if (found < 0 && (scope == 0 || direction.y != 0)) found = search.within(scope, Reach::aside);
        if (found >= 0) return found;
    }
    if (const int found = search.within(0, Reach::round); found >= 0 || direction.y == 0) return found;

    // In one row, up and down go by the order of the listing, since a slider keeps left and right to itself.
    const auto count = static_cast<int>(widgets.size());
    for (int steps = 1; steps < count; ++steps) {
        const int index = (from + steps * direction.y + count) % count;
        if (search.is_stop(index, Reach::round)) return index;
    }
    return -1;
}

int next_reachable(const Widgets& widgets, int start, int direction, int player) {
    const auto count = static_cast<int>(widgets.size());
    int area = -1;
    for (int steps = 0; steps < count; ++steps) {
        const int index = ((start % count + steps * direction) % count + count) % count;
        if (!widgets[index].reachable_by(player)) continue;
        if (!widgets[index].scrolls()) return index;
        if (area <= 0) area = index;
    }
    return area;
}

// A widget that lies elsewhere is known by what it shows. One that shows something else is known by its place, as long
// as nothing has come or gone. A menu's rows go by their places first.
int same_widget(const Widgets& before, int index, const Widgets& now) {
    const Widget& old = before[index];
    const int placed = widget_at(now, old.place);
    const bool as_many = count_without_tooltips(before) == count_without_tooltips(now);
    const bool is_menu = before.size() > 1 && before[1].role == Widget::Role::menu;
    if (placed >= 0 && (now[placed].name == old.name || old.scrolls() || (as_many && is_menu))) return placed;

    int nearest = -1;
    int namesakes = 0;
    for (int other = 0; other < std::ssize(now); ++other) {
        if (now[other].name != old.name || now[other].key != old.key) continue;
        if (namesakes++ == 0 || std::abs(other - index) < std::abs(nearest - index)) nearest = other;
    }
    const bool unique = namesakes == 1 && std::ranges::count(before, old.name, &Widget::name) == 1;
    if (nearest >= 0 && (unique || old.key >= 0 || !as_many)) return nearest;
    return placed >= 0 && (as_many || old.key >= 0) ? placed : nearest;
}

void scroll_to_widget(UiState& ui, int index) {
    const Widgets& widgets = ui.widgets;
    std::vector<int> children;
    for (int inner = index; inner > 0; inner = widgets[inner].parent) {
        const Widget& area = widgets[widgets[inner].parent];
        if (!area.scrolls() || widgets[inner].floats()) continue;
        list_children(widgets, widgets[inner].parent, children);
        const auto child = static_cast<double>(std::ranges::find(children, inner) - children.begin());
        ui.set_scroll({area.place, area.first + child + 0.5, UiScroll::Pin::middle, widgets[index].place});
    }
}

}  // namespace rondo::detail
