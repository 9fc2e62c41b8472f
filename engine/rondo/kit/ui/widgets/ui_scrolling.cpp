#include <algorithm>

#include <rondo/kit/ui/widgets/ui_layout.hpp>

// Between where an area is scrolled to, which the state counts in children, and an offset in view units.
namespace rondo::detail {

// The areas inside this one have not been scrolled yet, so a widget in one of those stands for the whole of it.
double UiLayout::offset_for(int area, const UiScroll& scroll) {
    const WidgetPlace& place = places[area];
    const int axis = widgets[area].axis();
    if (scroll.pin == UiScroll::Pin::end) return place.most_offset;

    int followed = widget_at(widgets, scroll.follows);
    if (followed > area && followed < widgets[area].end) {
        for (int outer = followed; outer != area; outer = widgets[outer].parent) {
            if (places[outer].overflows() && widgets[outer].axis() == axis) followed = outer;
        }
        const Rect target = places[followed].area;
        const float middle = part_of(target.center(), axis) - part_of(place.area.center(), axis);
        return std::min(middle, part_of(target, axis) - part_of(place.area, axis));  // its start, if it is too long
    }

    list_children(widgets, area, children_);
    const double listed = scroll.at - widgets[area].first;
    const double nearest = std::clamp(std::floor(listed), 0.0, static_cast<double>(children_.size() - 1));
    const WidgetPlace& child = places[children_[static_cast<std::size_t>(nearest)]];
    const double within = std::clamp(listed - nearest, 0.0, 1.0);
    const double offset =
        child.along + within * (span_of(child.area, axis) + place.gap) + (listed - nearest - within) * place.pitch;
    return offset - (scroll.pin == UiScroll::Pin::middle ? span_of(place.area, axis) / 2 : 0);
}

UiScroll UiLayout::scrolled_to(int area, double offset) const {
    const Widget& widget = widgets[area];
    const WidgetPlace& place = places[area];
    if (widget.from_end && offset >= place.most_offset - 0.5) return {.place = widget.place, .pin = UiScroll::Pin::end};
    offset = std::clamp(offset, place.least_offset, place.most_offset);

    std::vector<int> children;
    list_children(widgets, area, children);
    std::size_t nearest = 0;
    while (nearest + 1 < children.size() && places[children[nearest + 1]].along <= offset) ++nearest;
    const WidgetPlace& child = places[children[nearest]];
    const double length = std::max(span_of(child.area, widget.axis()) + place.gap, 1e-3f);
    const double within = std::clamp(offset - child.along, 0.0, length);
    const double at = widget.first + static_cast<double>(nearest) + within / length +
                      (offset - child.along - within) / std::max(place.pitch, 1e-3f);
    return {.place = widget.place, .at = std::clamp(at, 0.0, double{INT32_MAX})};
}

// Beneath its widget, or else above it.
Vec2 UiLayout::tooltip_corner(int index) const {
    const Rect target = places[widgets[index].count].area.grown(em / 4);
    const Vec2 size = places[index].area.size();
    const float top = target.max().y + size.y <= room.max().y ? target.max().y : target.y - size.y;
    const Rect corners{room.x, room.y, std::max(room.w - size.x, 0.0f), std::max(room.h - size.y, 0.0f)};
    return corners.clamp({target.center().x - size.x / 2, top});
}

void UiLayout::scroll_and_clip(const UiState& ui) {
    // Offsets are found before anything is moved, since they compare the places of widgets.
    for (int index = 0; index < std::ssize(widgets); ++index) {
        WidgetPlace& place = places[index];
        if (place.overflows())
            place.offset =
                std::clamp(offset_for(index, ui.scroll_of(widgets[index])), place.least_offset, place.most_offset);
    }

    for (std::size_t index = widgets.size() - 1; index > 0; --index) {
        const WidgetPlace& inner = places[index];
        WidgetPlace& outer = places[widgets[index].parent];
        if (outer.area.max().x - inner.area.max().x < 0.6f * em)
            outer.inner_bars = std::max(outer.inner_bars,
                                        inner.inner_bars + (inner.overflows() && widgets[index].axis() == 1 ? 1 : 0));
    }

    std::vector<Vec2> shifts(widgets.size());
    places[0].clip = viewer.view;
    for (int index = 1; index < std::ssize(widgets); ++index) {
        const Widget& widget = widgets[index];
        const WidgetPlace& parent = places[widget.parent];
        WidgetPlace& place = places[index];
        Vec2& shift = shifts[index] = shifts[widget.parent];
        place.clip = parent.clip;
        if (widget.kind == Widget::Kind::tooltip) {
            shift = tooltip_corner(index) - place.area.min();
            place.clip = viewer.view;
        } else if (parent.overflows() && !widget.floats()) {
            const int axis = widgets[widget.parent].axis();
            part_of(shift, axis) -= static_cast<float>(parent.offset);
            // Glows and lifts may show beside it.
            Rect window = parent.area.grown((0.5f + 0.32f * static_cast<float>(parent.inner_bars)) * em);
            part_of(window, axis) = part_of(parent.area, axis);
            span_of(window, axis) = span_of(parent.area, axis);
            if (widget.parent > 0) place.clip = window.cropped(parent.clip);
        }
        place.area = place.area.moved(shift);
    }
}

Rect UiLayout::rail_of(int area) const {
    const Rect whole = places[area].area;
    const float beside = (0.3f + 0.32f * static_cast<float>(places[area].inner_bars)) * em;
    if (widgets[area].axis() == 0) return {whole.x, whole.max().y - 0.1f * em, whole.w, 0};
    return {mirrored ? whole.x - beside : whole.max().x + beside, whole.y, 0, whole.h};
}

int UiLayout::scroll_area_of(int index, int axis) const {
    while (index >= 0 && !(places[index].overflows() && widgets[index].axis() == axis)) index = widgets[index].parent;
    return index;
}

}  // namespace rondo::detail
