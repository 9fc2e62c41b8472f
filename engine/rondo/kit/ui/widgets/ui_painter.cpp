#include <algorithm>

#include <rondo/assets/art/art_contents.hpp>
#include <rondo/kit/ui/widgets/ui_painter.hpp>

namespace rondo::detail {

UiPainter::UiPainter(Canvas& c, const UiState& ui, const UiViewer& viewer) : c_(c), ui_(ui), layout_(ui, viewer) {
    styles_.reserve(ui.widgets.size());
    const WidgetStyle outermost = layout_.sheet.outermost();
    for (int index = 0; index < std::ssize(ui.widgets); ++index) {
        const Widget& widget = ui.widgets[index];
        const WidgetStyle& parent = index == 0 ? outermost : styles_[widget.parent];
        WidgetStyle style = layout_.sheet.style_of(widget, parent, states_of(index));
        style.lift += widget.kind == Widget::Kind::tooltip ? 0 : parent.lift;
        style.text_size = layout_.places[index].style.text_size;
        styles_.push_back(style);
    }
}

UiViewer UiPainter::viewer_at(const Canvas& c) {
    return {&c.assets, c.view, c.screen().insets, c.screen().fingertip, c.assets.language()};
}

// Those of a player whose focus is on a widget: of one who is busy with it, if any is.
const UiHands* UiPainter::hands_on(int index) const {
    const UiHands* found = nullptr;
    for (std::size_t which = 0; which < ui_.hands.size(); ++which) {
        const UiFocus& focus = ui_.focus_of(which);
        const UiHands& hands = ui_.hands[which];
        if (focus.widget != index || (ui_.foci.size() > 1 && !focus.shown)) continue;
        if (found == nullptr || hands.editing || hands.armed || hands.grab.kind != UiGrab::Kind::nothing)
            found = &hands;
        if (hands.editing) break;
    }
    return found;
}

WidgetStates UiPainter::states_of(int index) const {
    const Widget& widget = ui_.widgets[index];
    WidgetStates states =
        (widget.selected ? bit_of(WidgetState::selected) : 0) | (widget.enabled ? 0 : bit_of(WidgetState::disabled));
    if (!widget.focusable) return states;
    const auto could_drop = [&](const UiHands& hands) { return hands.carried >= 0 && hands.carried != widget.drag; };
    if (widget.drop && std::ranges::any_of(ui_.hands, could_drop)) states |= bit_of(WidgetState::target);

    const UiHands* hands = hands_on(index);
    // A HUD's button is lit only while the pointer is over it.
    const bool unseen = ui_.options.input == UiInput::pointer && (ui_.foci[0].left || !ui_.foci[0].shown);
    if (hands == nullptr || unseen || index == 0 || (widget.scrolls() && !layout_.places[index].overflows()))
        return states;
    const bool held = hands->armed || (hands->grab.kind == UiGrab::Kind::widget && hands->grab.place == widget.place);
    return states | bit_of(WidgetState::focused) |
           (held && !widget.scrolls() && widget.enabled ? bit_of(WidgetState::pressed) : 0);
}

Rect UiPainter::snapped(Rect area) const {
    if (!layout_.sheet.theme.pixel_art) return area;
    const auto whole = [](Vec2 point) { return Vec2{std::round(point.x), std::round(point.y)}; };
    return Rect::between(whole(area.min()), whole(area.max()));
}

void UiPainter::write(Rect box, const Phrase& words, const WidgetStyle& style, UiAlign align, float reveal) {
    if (words.empty()) return;
    const float across = layout_.mirrored ? 1 - fraction_of(align) : fraction_of(align);
    TextOptions options = layout_.text_options(style);
    options.align = across == 0 ? TextAlign::left : across == 1 ? TextAlign::right : TextAlign::center;
    options.wrap = box.w + wrap_slack;
    options.reveal = reveal;
    Vec2 pos = box.at({across, 0.5f});
    if (layout_.sheet.theme.pixel_art) {
        options.anchor = TextAnchor::top;
        pos = {std::round(pos.x), std::round(pos.y - c_.assets.measure(words, options).y / 2)};
    }
    c_.text(pos, words, options);
}

void UiPainter::draw_content(int index, DrawOwn draw_own) {
    using Kind = Widget::Kind;
    const Widget& widget = ui_.widgets[index];
    const WidgetPlace& place = layout_.places[index];
    const WidgetStyle& style = styles_[index];
    const Rect inside = snapped(Rect::between(place.area.min() + place.padding, place.area.max() - place.padding));
    if (widget.edits()) {
        draw_row(index);
    } else if (widget.has_words()) {
        const bool typed = widget.role == Widget::Role::speech && layout_.viewer.words != nullptr;
        const float rise = widget.role == Widget::Role::title ? 0.13f * layout_.em : 0;
        write(layout_.label_of(index).moved({0, -rise}), layout_.words_of(index), style, style.align,
              typed ? layout_.viewer.words->reveal : 1);
    } else if (widget.kind == Kind::picture) {
        const Vec2 own = c_.assets.sprite_size(widget.sprite);
        c_.sprite(widget.sprite, inside.center(),
                  {.scale = std::min(inside.w / own.x, inside.h / own.y), .tint = style.tint});
    } else if (widget.kind == Kind::thumbnail) {
        c_.rect(inside, {.color = colors::black.faded(0.35f)});
        c_.thumbnail(widget.value, inside, style.tint);
    } else if (widget.kind == Kind::bar && widget.amount > 0) {
        const float width = inside.w * widget.amount;
        c_.rect(snapped({layout_.mirrored ? inside.max().x - width : inside.x, inside.y, width, inside.h}),
                {.color = style.text, .corner = layout_.sheet.theme.pixel_art ? 0 : style.corner * layout_.em});
    } else if (widget.kind == Kind::drawing || widget.kind == Kind::control) {
        const auto scope = c_.scope();
        draw_own({widget.style, widget.key, inside, (states_of(index) & bit_of(WidgetState::focused)) != 0,
                  widget.enabled, layout_.sheet.colors});
    }
}

// Where each player has a focus, each has a ring of their own colour, and their number.
void UiPainter::draw_foci(int index) {
    const float em = layout_.em;
    float rings = 0;
    for (int player = 0; player < std::ssize(ui_.foci) && ui_.foci.size() > 1; ++player) {
        if (ui_.foci[player].widget != index || !ui_.foci[player].shown || ui_.widgets[index].scrolls()) continue;
        const Color color = layout_.sheet.player_color(player);
        const Rect ring = layout_.places[index].area.grown(-rings * em / 8);
        c_.rect(ring,
                {.color = color, .outline = em / 8, .corner = std::max(styles_[index].corner - rings / 8, 0.0f) * em});
        const Vec2 badge = layout_.places[index].area.min() + Vec2{0.55f + 0.95f * rings, 0.3f} * em;
        c_.circle(badge, 0.45f * em, {color});
        c_.text(badge,
                {.size = 0.7f * em, .color = colors::black, .align = TextAlign::center, .anchor = TextAnchor::middle},
                "{}", player + 1);
        rings += 1;
    }
}

void UiPainter::draw_widget(int index, DrawOwn draw_own) {
    const WidgetStyle& style = styles_[index];
    const auto lifted = style.lift != 0 ? c_.transform({0, -style.lift * layout_.em}) : c_.scope();
    draw_backdrop(c_, snapped(layout_.places[index].area), layout_.em, style,
                  layout_.sheet.theme.pixel_art ? 1 : layout_.zoom);
    draw_content(index, draw_own);
    if (layout_.places[index].overflows()) draw_scroll_bar(index);
    draw_foci(index);
}

void UiPainter::draw_scroll_bar(int area) {
    const WidgetPlace& place = layout_.places[area];
    const int axis = ui_.widgets[area].axis();
    const Rect rail = layout_.rail_of(area);
    const float length = span_of(rail, axis);
    const double range = place.most_offset - place.least_offset;
    const float thumb =
        clamped(static_cast<float>(length * length / (range + length)), std::min(layout_.em, length), length);
    const auto along = static_cast<float>((place.offset - place.least_offset) / range);
    Vec2 from = rail.min();
    part_of(from, axis) += (length - thumb) * (axis == 0 && layout_.mirrored ? 1 - along : along);
    Vec2 to = from;
    part_of(to, axis) += thumb;
    const bool focused = (states_of(area) & bit_of(WidgetState::focused)) != 0;
    c_.line(from, to, {focused ? layout_.sheet.colors.accent : layout_.sheet.colors.dim.faded(0.6f), layout_.em / 6});
}

// Each clip costs draw calls, so widgets that follow one another under the same one share it.
void UiPainter::draw_clipped(int first, int end, bool tooltips, DrawOwn draw_own) {
    const std::vector<WidgetPlace>& places = layout_.places;
    const auto shows = [&](int index) {
        return places[index].in_tooltip == tooltips &&
               places[index].area.grown(layout_.em).overlaps(places[index].clip) &&
               (places[index].clip == c_.view || places[index].area.overlaps(places[index].clip));
    };
    for (int index = first; index < end;) {
        if (!shows(index)) {
            ++index;
            continue;
        }
        const Rect clip = places[index].clip;
        const auto scope = clip != layout_.viewer.view ? c_.clip(clip) : c_.scope();
        for (; index < end && places[index].clip == clip; ++index) {
            if (shows(index)) draw_widget(index, draw_own);
        }
    }
}

// Under the pointer at the seat that drags it; elsewhere, and for keys, beside the focus.
void UiPainter::draw_carried(DrawOwn draw_own) {
    for (std::size_t which = 0; which < ui_.hands.size(); ++which) {
        const UiHands& hands = ui_.hands[which];
        const auto source = std::ranges::find(ui_.widgets, hands.carried, &Widget::drag);
        const int focus = ui_.focus_of(which).widget;
        if (hands.carried < 0 || focus < 0 || focus >= std::ssize(ui_.widgets)) continue;
        const bool here = !c_.roster().online() || std::ranges::contains(c_.match().players, ui_.player_of(which));
        const bool by_pointer = here && hands.grab.kind == UiGrab::Kind::carried;
        const Vec2 to =
            by_pointer ? hands.grab.pos : layout_.places[focus].area.center() + Vec2{0.6f, -0.6f} * layout_.em;
        if (source == ui_.widgets.end()) {  // its list has scrolled past it
            c_.circle(to, layout_.em / 2, {layout_.sheet.colors.accent});
            continue;
        }
        const auto first = static_cast<int>(source - ui_.widgets.begin());
        const auto moved = c_.transform(to - layout_.places[first].area.center());
        for (int index = first; index < source->end; ++index) {
            draw_backdrop(c_, snapped(layout_.places[index].area), layout_.em, layout_.places[index].style);
            draw_content(index, draw_own);
        }
    }
}

// Without its marks.
std::string UiPainter::as_read(const Phrase& words) const {
    DrawList scratch;
    scratch.begin({1, 1}, {c_.view}, {});
    CanvasContext context{scratch, c_.assets, c_.context_.actions, c_.context_.shared, nullptr, c_.context_.world};
    Canvas(context, c_).text({}, words);
    const std::vector<DrawnText> drawn = scratch.texts();
    return drawn.empty() ? std::string() : drawn[0].text;
}

void UiPainter::note_widgets(int root, Vec2 offset) {
    std::optional<std::vector<DrawnWidget>>& notes = drawing_of(c_.context_.list).widgets;
    if (!notes) return;
    const int screen = notes->empty() ? 0 : notes->back().screen + 1;
    const Widgets& widgets = ui_.widgets;
    for (int index = root; index < widgets[root].end; ++index) {
        const Widget& widget = widgets[index];
        if (widget.scrolls() || !(widget.focusable || widget.pressable || widget.edits())) continue;
        const Rect area = layout_.places[index].area;
        const Vec2 spot = (widget.edits() ? layout_.label_of(index) : area).center();
        DrawnWidget note{
            {},    area.moved(offset), spot, widget.enabled, (states_of(index) & bit_of(WidgetState::focused)) != 0, {},
            screen};
        for (int inner = index; inner < widget.end; ++inner) {
            const Widget& part = widgets[inner];
            const Phrase& words = layout_.words_of(inner);
            if (!words.empty()) note.labels.push_back(as_read(words));
            if (!part.label.is_plain()) note.labels.emplace_back(std::string_view(part.label));
            const ArtContents& art = contents_of(c_.assets);
            if (part.sprite && c_.assets.has_sprite(part.sprite))
                note.labels.emplace_back(art.sprites->names[art.sprite_row(part.sprite)]);
        }
        // An area's bar must be in sight before the wheel can be turned on it, so the outermost comes first.
        for (int outer = widget.parent; outer >= 0; outer = widgets[outer].parent) {
            const Vec2 wanted = note.hidden ? note.hidden->at : spot;
            const Rect window = layout_.places[outer].area;
            const int axis = widgets[outer].axis();
            const float beyond = part_of(wanted - window.center(), axis);
            if (!layout_.places[outer].overflows() || widget.anchored || std::abs(beyond) < span_of(window, axis) / 2)
                continue;
            note.hidden = {layout_.rail_of(outer).center(),
                           (axis == 0 && layout_.mirrored ? beyond : -beyond) / layout_.notch(outer)};
        }
        notes->push_back(std::move(note));
    }
}

void UiPainter::draw(int root, DrawOwn draw_own, Vec2 offset) {
    if (root >= std::ssize(ui_.widgets)) return;
    const auto scope = c_.scope();
    c_.hud();
    const auto moved = offset != Vec2{} ? c_.transform(offset) : c_.scope();
    if (layout_.sheet.theme.pixel_art) c_.sampling(Sampling::nearest);
    draw_clipped(root, ui_.widgets[root].end, false, draw_own);
    draw_clipped(root, ui_.widgets[root].end, true, draw_own);
    draw_carried(draw_own);
    note_widgets(root, offset);
}

}  // namespace rondo::detail
