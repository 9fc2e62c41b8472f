#include <algorithm>

#include <rondo/kit/ui/widgets/ui_layout.hpp>

// How large each widget would like to be, and how small it can be. Children are sized before their parents.
namespace rondo::detail {
namespace {

constexpr float least_text_ems = 3;
constexpr float least_row_ems = 8;
constexpr float bar_ems = 8;
constexpr float list_ems = 20;  // its rows come and go as it scrolls, so they cannot say
constexpr Vec2 thumbnail_ems{8, 4.5f};

}  // namespace

Vec2 UiLayout::measure(const Phrase& words, const TextOptions& options) const {
    if (viewer.assets == nullptr) return {};
    const Catalog& assets = *viewer.assets;
    if (!is_menu_ || words.is_plain()) return assets.measure(words, viewer.language, options);
    Vec2 most = assets.measure(words, "", options);  // there may be no tables at all
    for (const std::string_view language : assets.languages()) {
        const Vec2 size = assets.measure(words, language, options);
        most = {std::max(most.x, size.x), std::max(most.y, size.y)};
    }
    return most;
}

// One line has the style's least height, and each further line adds its own.
float UiLayout::words_height(int index) const {
    const Widget& widget = widgets[index];
    const WidgetPlace& place = places[index];
    TextOptions options = text_options(place.style);
    const float line = viewer.assets != nullptr ? viewer.assets->measure(" ", options).y : 0;
    const float width = label_of(index).w + wrap_slack;
    options.wrap = place.words_width > width ? width : 0;
    float height = options.wrap > 0 ? measure(words_of(index), options).y : place.wanted.y;
    if (widget.kind == Widget::Kind::choice) {
        options.wrap = value_of(index).w + wrap_slack;
        height = std::max(height, measure(widget.value, options).y);
    }
    const float least = place.style.min_height * em - 2 * place.padding.y;
    return (is_menu_ ? least : std::max(line, least)) + std::max(height - line, 0.0f);
}

void UiLayout::size_content(int index, int axis) {
    using Kind = Widget::Kind;
    const Widget& widget = widgets[index];
    WidgetPlace& place = places[index];
    float& wanted = part_of(place.wanted, axis);
    float& least = part_of(place.least, axis);
    if (widget.has_words() && axis == 1) {
        least = wanted = words_height(index);
    } else if (widget.has_words()) {
        place.wanted = measure(words_of(index), text_options(place.style));
        place.words_width = wanted;
        if (widget.edits()) wanted += ((widget.kind == Kind::toggle ? 2 : control_ems) + 1.5f) * em;
        least = std::min(wanted, (widget.edits() ? least_row_ems : least_text_ems) * em);
    } else if (widget.kind == Kind::picture || widget.kind == Kind::thumbnail) {
        const bool known = widget.kind == Kind::picture && viewer.assets != nullptr;
        const Vec2 own = known ? Vec2(viewer.assets->sprite_size(widget.sprite)) * zoom : thumbnail_ems * em;
        const float shape = own.x / std::max(own.y, 1e-3f);
        const bool has_height = widget.size.y > 0 && widget.size.y < UiBox::fill;
        const float height = has_height ? widget.size.y * zoom : place.style.min_height * em;
        const float width = height > 0 ? height * shape : own.x;
        least = wanted = axis == 0 ? width : (place.area.w - 2 * place.padding.x) / std::max(shape, 1e-3f);
    } else if (widget.role == Widget::Role::sign) {
        least = wanted = place.style.min_height * em;
    } else if (widget.kind == Kind::bar && axis == 0) {
        wanted = bar_ems * em;
        least = wanted / 4;
    }
}

void UiLayout::size_grid(int index, int axis) {
    WidgetPlace& place = places[index];
    const auto count = static_cast<int>(children_.size());
    // One line, which along x is of cells that are all as wide as the widest.
    const int per_line = axis == 0 ? count : place.columns;
    for (int first = 0; first < count; first += per_line) {
        Vec2 most;  // that is wanted, and that is needed
        for (int cell = first; cell < std::min(first + per_line, count); ++cell) {
            const WidgetPlace& child = places[children_[cell]];
            most = {std::max(most.x, part_of(child.wanted, axis)), std::max(most.y, part_of(child.least, axis))};
        }
        if (axis == 1) {
            place.wanted.y += most.x + (first > 0 ? place.gap : 0);
            place.least.y += most.y + (first > 0 ? place.gap : 0);
            continue;
        }
        const int given = widgets[index].count;
        place.wanted.x = (most.x + place.gap) * static_cast<float>(given > 0 ? given : count) - place.gap;
        place.least.x = (most.y + place.gap) * static_cast<float>(std::max(given, 1)) - place.gap;
    }
}

void UiLayout::size_children(int index, int axis) {
    const Widget& widget = widgets[index];
    WidgetPlace& place = places[index];
    float& wanted = part_of(place.wanted, axis);
    float& least = part_of(place.least, axis);
    const bool in_line = widget.kind != Widget::Kind::stack && widget.axis() == axis;
    float shares = 0;
    float per_share = 0;
    float shortest = UiBox::fill;
    for (const int child : children_) {
        const float child_wants = part_of(places[child].wanted, axis);
        const float child_needs = part_of(places[child].least, axis);
        const float share = widgets[child].share;
        const float gap = child != children_.front() ? place.gap : 0;
        wanted = in_line ? wanted + gap + (share > 0 ? 0 : child_wants) : std::max(wanted, child_wants);
        least = in_line ? least + gap + child_needs : std::max(least, child_needs);
        if (in_line && share > 0) per_share = std::max(per_share, child_wants / share);
        shares += share;
        shortest = std::min(shortest, child_wants);
    }
    wanted += per_share * shares;
    if (widget.kind == Widget::Kind::list) {
        const float filled = (shortest + place.gap) * static_cast<float>(widget.rows) - place.gap;
        if (axis == 1 && widget.count > widget.rows) place.longest = filled + 2 * place.padding.y;
        wanted = axis == 0 ? list_ems * em : std::min(wanted, filled);
        least = std::min(least, wanted);
    }
    if (widget.scrolls() && in_line && index > 0)
        least = std::min({least, wanted, std::max(place.style.min_height * em, viewer.fingertip)});
}

void UiLayout::size_up(int index, int axis) {
    const Widget& widget = widgets[index];
    WidgetPlace& place = places[index];
    if (widget.kind >= Widget::Kind::space) {
        size_content(index, axis);
    } else {
        list_children(widgets, index, children_);
        widget.kind == Widget::Kind::grid ? size_grid(index, axis) : size_children(index, axis);
    }

    float& wanted = part_of(place.wanted, axis);
    float& least = part_of(place.least, axis);
    const bool scrolls = widget.scrolls() && widget.axis() == axis;
    const bool touched = widget.pressable || widget.edits() || widget.drag >= 0 ||
                         widget.kind == Widget::Kind::control || widget.role == Widget::Role::label;
    const float floor =
        std::max(axis == 1 && !scrolls ? place.style.min_height * em : 0, touched ? viewer.fingertip : 0);
    wanted = std::max(wanted + 2 * part_of(place.padding, axis), floor);
    least = std::max(least + 2 * part_of(place.padding, axis), floor);

    const bool fitted = axis == 0 && widget.role == Widget::Role::menu && widget.size.x <= 0;
    const float given = fitted ? widget.amount * em : part_of(widget.size, axis) * zoom;
    const bool is_picture = widget.kind == Widget::Kind::picture || widget.kind == Widget::Kind::thumbnail;
    if (part_of(widget.size, axis) >= UiBox::fill) {
        wanted = UiBox::fill;
        if (is_picture) least = 0;
    } else if (given > 0 && scrolls) {
        least = std::min(std::max(least, place.style.min_height * em), given);
        wanted = given;
    } else if (given > 0) {
        const bool exact = axis == 0 || is_picture || widget.kind == Widget::Kind::bar;
        least = wanted = exact ? std::max(given, touched ? viewer.fingertip : 0) : std::max(given, least);
    }
}

}  // namespace rondo::detail
