#include <algorithm>

#include <rondo/kit/ui/widgets/ui_layout.hpp>

// How each widget deals its room out among its children. Parents are arranged before their children.
namespace rondo::detail {
namespace {

constexpr float tooltip_ems = 15;

// A length that is `weight` times a common level, within bounds.
struct Flex {
    float least = 0;
    float most = 0;
    float weight = 0;

    [[nodiscard]] float at(float level) const { return clamped(level * weight, least, most); }
};

// The level at which the lengths add up to `extent`, or come nearest to it.
float level_for(const std::vector<Flex>& lengths, float extent) {
    float low = 0;
    float high = 0;
    for (const Flex& length : lengths) high = std::max(high, length.weight > 0 ? extent / length.weight : 0);
    for (int halving = 0; halving < 24; ++halving) {
        float sum = 0;
        for (const Flex& length : lengths) sum += length.at((low + high) / 2);
        (sum > extent ? high : low) = (low + high) / 2;
    }
    // That tells which are at their bounds, and the rest follows exactly.
    float weights = 0;
    for (const Flex& length : lengths) {
        const bool free = high * length.weight > length.least && low * length.weight < length.most;
        weights += free ? length.weight : 0;
        extent -= free ? 0 : length.at(low);
    }
    return weights > 0 ? extent / weights : low;
}

bool keeps_its_length(const Widget& widget, int axis) {
    return part_of(widget.size, axis) > 0 || widget.kind == Widget::Kind::picture ||
           widget.kind == Widget::Kind::thumbnail || (axis == 1 && widget.kind == Widget::Kind::bar);
}

}  // namespace

// Spare room goes to those that have a share. Where room is short, the longest give way first.
void UiLayout::share_out(int axis, float extent) {
    float asked = 0;
    float needed = 0;
    bool shared = false;
    for (const int child : children_) {
        WidgetPlace& place = places[child];
        const bool shares = widgets[child].share > 0;
        shared |= shares;
        asked += span_of(place.area, axis) = part_of(shares ? place.least : place.wanted, axis);
        needed += part_of(place.least, axis);
    }
    const bool fits = asked <= extent + wrap_slack / 2;
    if (fits && !shared) return;

    std::vector<Flex> lengths;
    for (const int child : children_) {
        const float least = part_of(places[child].least, axis);
        const float length = span_of(places[child].area, axis);
        const float share = widgets[child].share;
        if (fits) {
            lengths.push_back({length, share > 0 ? UiBox::fill : length, share});
        } else if (needed > extent && axis == 0) {
            lengths.push_back({0, least, 1});  // nothing may leave the view by its side
        } else {
            lengths.push_back({least, std::max(least, length), 1});
        }
    }
    const float level = level_for(lengths, extent);
    for (std::size_t child = 0; child < children_.size(); ++child)
        span_of(places[children_[child]].area, axis) = lengths[child].at(level);
}

void UiLayout::arrange_line(int index, int axis, float start, float extent) {
    const Widget& widget = widgets[index];
    WidgetPlace& place = places[index];
    const float gaps = place.gap * static_cast<float>(children_.size() - 1);
    float content = extent;
    if (widget.scrolls()) {
        float sum = gaps;
        for (const int child : children_)
            sum += axis == 0 ? std::min(places[child].wanted.x, extent) : places[child].least.y;
        content = std::max(extent, sum);
    }
    share_out(axis, std::max(content - gaps, 0.0f));

    float used = -place.gap;
    for (const int child : children_) {
        places[child].along = used + place.gap;
        used = places[child].along + span_of(places[child].area, axis);
    }
    // Cards side by side start at the top, so that their pictures and names lie level.
    const bool centered = widget.pressable && (children_.size() == 1 || widget.size.y > 0);
    const float fraction = axis == 0 ? fraction_of(place.style.align) : centered ? 0.5f : 0;
    for (const int child : children_)
        part_of(places[child].area, axis) = start + std::max(extent - used, 0.0f) * fraction + places[child].along;
    if (!widget.scrolls()) return;

    const auto listed = static_cast<int>(children_.size());
    place.pitch = (used + place.gap) / static_cast<float>(listed);
    place.least_offset = -double{place.pitch} * widget.first;
    const double unlisted = double{place.pitch} * std::max(widget.count - widget.first - listed, 0);
    place.most_offset = std::max(place.least_offset, used + unlisted - extent);
}

void UiLayout::place_across(int index, int axis, float start, float extent, float fraction) {
    WidgetPlace& place = places[index];
    const bool own = widgets[index].anchored || keeps_its_length(widgets[index], axis);
    const float length = own ? std::min(part_of(place.wanted, axis), extent) : extent;
    span_of(place.area, axis) = axis == 1 ? std::max(length, place.least.y) : length;
    part_of(place.area, axis) = start + (extent - span_of(place.area, axis)) * fraction;
}

void UiLayout::arrange_grid(int index, int axis, float start, float extent) {
    WidgetPlace& place = places[index];
    const auto count = static_cast<int>(children_.size());
    const float fraction = fraction_of(place.style.align);
    if (axis == 0) {
        float widest = 1;
        bool fixed = true;
        for (const int child : children_) {
            widest = std::max(widest, places[child].wanted.x);
            fixed &= keeps_its_length(widgets[child], 0);
        }
        const float fitting =
            clamped((extent + place.gap + wrap_slack) / (widest + place.gap), 1, static_cast<float>(count));
        place.columns = widgets[index].count > 0 ? widgets[index].count : static_cast<int>(fitting);
        const auto columns = static_cast<float>(place.columns);
        const float most = std::max((extent + place.gap) / columns - place.gap, 0.0f);
        const float cell = fixed ? std::min(widest, most) : most;
        for (int at = 0; at < count; ++at) {
            const float left = start + (most - cell) * columns * fraction +
                               (cell + place.gap) * static_cast<float>(at % place.columns);
            place_across(children_[at], 0, left, cell, fraction);
        }
        return;
    }
    const auto line_at = [&](int first) {
        return std::span(children_).subspan(first, std::min(place.columns, count - first));
    };
    const auto height_of = [&](int first, Vec2 WidgetPlace::* size) {
        float height = 0;
        for (const int child : line_at(first)) height = std::max(height, (places[child].*size).y);
        return height;
    };
    const int stride = std::min(place.columns, count);
    float wanted = -place.gap;
    for (int first = 0; first < count; first += stride) wanted += height_of(first, &WidgetPlace::wanted) + place.gap;
    for (int first = 0; first < count; first += stride) {
        const float height =
            height_of(first, wanted <= extent + wrap_slack ? &WidgetPlace::wanted : &WidgetPlace::least);
        for (const int child : line_at(first)) place_across(child, 1, start, height, 0.5f);
        start += height + place.gap;
    }
}

void UiLayout::arrange(int index, int axis) {
    const Widget& widget = widgets[index];
    if (widget.end == index + 1) return;
    WidgetPlace& place = places[index];
    if (axis == 1) place.area.h = std::min(place.area.h, place.longest);
    const float start = part_of(place.area, axis) + part_of(place.padding, axis);
    const float extent = std::max(span_of(place.area, axis) - 2 * part_of(place.padding, axis), 0.0f);
    list_children(widgets, index, children_);
    if (!children_.empty() && widget.kind == Widget::Kind::grid) {
        arrange_grid(index, axis, start, extent);
    } else if (!children_.empty() && widget.kind != Widget::Kind::stack && widget.axis() == axis) {
        arrange_line(index, axis, start, extent);
    } else {
        const bool by_text = axis == 0 && widget.kind != Widget::Kind::stack;
        for (const int child : children_)
            place_across(child, axis, start, extent, by_text ? fraction_of(place.style.align) : 0.5f);
    }

    for (int child = index + 1; child < widget.end; child = widgets[child].end) {
        const float anchor = part_of(widgets[child].anchor, axis);
        if (widgets[child].kind == Widget::Kind::tooltip) {
            span_of(places[child].area, axis) =
                axis == 1 ? places[child].wanted.y : std::min({places[child].wanted.x, tooltip_ems * em, room.w});
        } else if (widgets[child].anchored) {
            index == 0 ? place_across(child, axis, part_of(room, axis), span_of(room, axis), anchor)
                       : place_across(child, axis, start, extent, anchor);
        }
    }
}

}  // namespace rondo::detail
