#include <algorithm>

#include <rondo/kit/ui/widgets/ui_layout.hpp>
#include <rondo/text/direction.hpp>

// The passes of a layout, and the parts of a widget. Widths are settled before heights, since text wraps.
namespace rondo::detail {
namespace {

constexpr float margin_ems = 0.75f;  // around the screen
constexpr float fingertip_ems = 3;   // at most, so that text can be read on a phone
constexpr float number_ems = 3;      // beside a slider's track

float em_of(const StyleSheet& sheet, const UiViewer& viewer, float zoom) {
    const float given = sheet.text_size * zoom;
    if (given > 0 && sheet.font) return given;  // a bitmap font suits no other
    return std::max(given > 0 ? given : text_size_for(viewer.view), viewer.fingertip / fingertip_ems);
}

Rect mirror_within(Rect whole, Rect part) { return {2 * whole.x + whole.w - part.x - part.w, part.y, part.w, part.h}; }

}  // namespace

UiLayout::UiLayout(const UiState& ui, const UiViewer& given)
    : widgets(ui.widgets),
      viewer(given),
      sheet(ui.options, given.assets),
      zoom(given.view.h > given.view.w ? ui.options.portrait_scale : 1),
      em(em_of(sheet, given, zoom)),
      mirrored(is_right_to_left(given.language)),
      room(safe_part(given.view, given.insets).grown(-margin_ems * em)),
      places(ui.widgets.size()),
      is_menu_(widgets.size() > 1 && widgets[1].role == Widget::Role::menu) {
    if (widgets.empty()) return;
    room.w = std::max(room.w, 0.0f);
    room.h = std::max(room.h, 0.0f);
    resolve_styles();
    for (std::size_t index = 0; index < widgets.size() && given.words != nullptr; ++index)
        borrowed_.push_back(widgets[index].words >= 0 ? given.words->in_language(widgets[index].words, given.language)
                                                      : Phrase());
    const auto count = static_cast<int>(widgets.size());
    WidgetPlace& screen = places[0];
    for (const int axis : {0, 1}) {
        for (int index = count - 1; index >= 0; --index) size_up(index, axis);
        // The screen's own anchor is a place in the view, so it is turned round here to be turned back below.
        const float anchor = axis == 1 ? ui.options.anchor.y : mirrored ? 1 - ui.options.anchor.x : ui.options.anchor.x;
        const float length = std::min(part_of(screen.wanted, axis), span_of(room, axis));
        const bool shared =
            axis == 1 && std::ranges::any_of(children_, [&](int child) { return widgets[child].share > 0; });
        span_of(screen.area, axis) = shared ? room.h : length;
        part_of(screen.area, axis) = part_of(room, axis) + (span_of(room, axis) - span_of(screen.area, axis)) * anchor;
        for (int index = 0; index < count; ++index) arrange(index, axis);
    }
    scroll_and_clip(ui);
    if (!mirrored) return;
    for (WidgetPlace& place : places) {
        place.area = mirror_within(room, place.area);
        if (place.clip != viewer.view) place.clip = mirror_within(room, place.clip);
    }
}

void UiLayout::resolve_styles() {
    const WidgetStyle outermost = sheet.outermost();
    for (std::size_t index = 0; index < widgets.size(); ++index) {
        const Widget& widget = widgets[index];
        WidgetPlace& place = places[index];
        place.style = sheet.style_of(widget, index == 0 ? outermost : places[widget.parent].style);
        if (widget.text_size > 0) place.style.text_size = widget.text_size * zoom / em;
        place.padding = widget.padding >= 0 ? Vec2{widget.padding, widget.padding} * zoom : place.style.padding * em;
        if (widget.kind == Widget::Kind::scroll_row)
            place.padding.y = std::max(place.padding.y, 0.4f * em);  // for its bar
        place.gap = widget.gap >= 0 ? widget.gap * zoom : place.style.gap * em;
        place.in_tooltip = widget.kind == Widget::Kind::tooltip || (index > 0 && places[widget.parent].in_tooltip);
    }
}

TextOptions UiLayout::text_options(const WidgetStyle& style) const {
    const float size = style.text_size * em;
    const float rim = sheet.theme.pixel_art ? 1 : size / 16;
    return {.size = size,
            .color = style.text,
            .anchor = TextAnchor::middle,
            .outline = style.outline.a > 0 ? rim : 0,
            .outline_color = style.outline,
            .font = style.font};
}

Rect UiLayout::control_of(int index) const {
    const Rect whole = places[index].area;
    if (widgets[index].kind == Widget::Kind::control) return whole;
    const float width = std::min(control_ems * em, whole.w * 0.6f);
    const float number = widgets[index].kind == Widget::Kind::slider ? std::min(number_ems * em, width / 2) : 0;
    const Rect control{whole.max().x - places[index].padding.x - width, whole.y, width - number, whole.h};
    return mirrored ? mirror_within(whole, control) : control;
}

Rect UiLayout::value_of(int index) const {
    const Rect control = control_of(index);
    const bool is_choice = widgets[index].kind == Widget::Kind::choice;
    return Rect::around(control.center(), {std::max(control.w - (is_choice ? 1.5f : 0.8f) * em, 0.0f),
                                           is_choice ? control.h : 1.35f * em});
}

Rect UiLayout::label_of(int index) const {
    const Widget& widget = widgets[index];
    const WidgetPlace& place = places[index];
    const Rect whole = place.area;
    const float control = widget.kind == Widget::Kind::toggle ? 2 * em : std::min(control_ems * em, whole.w * 0.6f);
    const float width = whole.w - 2 * place.padding.x - (widget.edits() ? control + em / 4 : 0);
    const Rect label{whole.x + place.padding.x, whole.y, std::max(width, 0.0f), whole.h};
    return mirrored ? mirror_within(whole, label) : label;
}

int UiLayout::solid_at(Vec2 point) const {
    for (int index = static_cast<int>(widgets.size()) - 1; index >= 0; --index) {
        const Widget& widget = widgets[index];
        const WidgetPlace& place = places[index];
        if (place.in_tooltip || !place.area.contains(point) || !place.clip.contains(point)) continue;
        if (widget.scrolls() ? place.overflows() : widget.focusable) return index;
        const bool painted = place.style.fill.a > 0 || place.style.picture || widget.role == Widget::Role::menu;
        if (widget.pressable || widget.edits()) return index;  // one that is disabled
        if (!painted) continue;
        // A bar or a panel on a button is a part of it.
        int owner = index;
        while (owner > 0 && (!widgets[owner].focusable || widgets[owner].scrolls())) owner = widgets[owner].parent;
        return owner > 0 ? owner : index;
    }
    return -1;
}

}  // namespace rondo::detail
