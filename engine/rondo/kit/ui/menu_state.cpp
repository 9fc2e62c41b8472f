#include <algorithm>

#include <rondo/draw/canvas.hpp>
#include <rondo/kit/ui/menu_state.hpp>
#include <rondo/kit/ui/widgets/ui_focus.hpp>
#include <rondo/state/reflect/saved_fields.hpp>

namespace rondo {
namespace {

// In the order of `MenuRow::Kind`.
constexpr std::array row_kinds{detail::Widget::Kind::text,    detail::Widget::Kind::button,
                               detail::Widget::Kind::toggle,  detail::Widget::Kind::slider,
                               detail::Widget::Kind::choice,  detail::Widget::Kind::text_field,
                               detail::Widget::Kind::binding, detail::Widget::Kind::secret_field};

// What a pointer had hold of, in a menu of version 0 or 1.
struct RowGrab {
    enum class Kind : std::uint8_t { nothing, row, slider, list };

    Kind kind = Kind::nothing;
    int row = -1;
    Vec2 from{};
    float scroll = 0;
};

detail::Widgets widgets_of(const MenuOptions& options, const std::vector<MenuRow>& rows) {
    using Role = detail::Widget::Role;
    detail::WidgetWriter writer;
    detail::open_menu(writer, options);
    for (const MenuRow& row : rows) {
        const bool is_label = row.kind == MenuRow::Kind::label;
        writer.enabled = row.enabled;
        detail::Widget& widget =
            writer.open(row_kinds[std::to_underlying(row.kind) % row_kinds.size()], is_label ? Role::label : Role::row);
        widget.label = detail::label_of(row);
        widget.value = row.value_phrase.empty() ? Phrase(row.value) : row.value_phrase;
        widget.amount = row.amount;
        widget.which = row.which;
        widget.pressable = row.kind == MenuRow::Kind::button;
        widget.focusable = row.enabled && !is_label;
        writer.close();
    }
    return writer.finish();
}

}  // namespace

std::string MenuRow::label_text(const Canvas& c) const { return detail::label_of(*this).localized(c); }

std::string MenuRow::value_text(const Canvas& c) const {
    return value_phrase.empty() ? value : value_phrase.localized(c);
}

Phrase detail::label_of(const MenuRow& row) { return row.label_phrase.empty() ? Phrase(row.label) : row.label_phrase; }

UiOptions detail::screen_options(const MenuOptions& menu) {
    return {.theme = menu.theme,
            .anchor = menu.anchor,
            .player = menu.player,
            .portrait_scale = menu.portrait_scale,
            .prompt = menu.prompt,
            .text_size = menu.text_size,
            .font = menu.font,
            .colors = menu.theme ? std::nullopt : std::optional(menu.colors),
            .move_sound = menu.move_sound,
            .press_sound = menu.press_sound};
}

void detail::open_menu(WidgetWriter& writer, const MenuOptions& menu) {
    using Kind = Widget::Kind;
    using Role = Widget::Role;
    writer.open(Kind::column, Role::menu, {.width = menu.width > 0 ? std::min(menu.width, UiBox::fill) : 0});
    (menu.title.empty() ? writer.open(Kind::space, Role::none) : writer.open(Kind::text, Role::title)).label =
        menu.title;
    writer.close();
    writer.open(Kind::scroll, Role::menu_list);
}

MenuRow detail::row_of(const Widget& widget) {
    const auto phrase_in = [](const Phrase& words) { return words.is_plain() ? Phrase() : words; };
    return {.kind = static_cast<MenuRow::Kind>(std::ranges::find(row_kinds, widget.kind) - row_kinds.begin()),
            .label = std::string(std::string_view(widget.label)),
            .value = std::string(std::string_view(widget.value)),
            .amount = widget.amount,
            .which = widget.which,
            .enabled = widget.enabled,
            .label_phrase = phrase_in(widget.label),
            .value_phrase = phrase_in(widget.value)};
}

// These fields were added, and their defaults lose nothing.

void MenuRow::migrate(const SavedFields& old) {
    label_phrase = old.get<Phrase>("label_phrase");
    value_phrase = old.get<Phrase>("value_phrase");
}

void MenuOptions::migrate(const SavedFields& old) {
    portrait_scale = old.get("portrait_scale", 1.0f);
    theme = old.get<AssetId>("theme");
    if (old.version < 1) old.mark_approximate({"player"});  // its default was 0
}

void detail::MenuState::migrate(const SavedFields& old) {
    ui.options = screen_options(options);
    ui.options.player = std::max(options.player, 0);
    ui.tick = static_cast<std::uint32_t>(old.get<std::uint64_t>("tick"));
    const auto focus = old.get("focus", -1);
    const auto fitted_width = old.get<float>("fitted_width");
    const auto scroll = old.version == 0 ? old.get<float>("scroll") : old.get<std::optional<float>>("scroll");
    const auto grab = old.get<RowGrab>("grab");
    UiHands& hands = ui.hands[0] = {.editing = old.get<bool>("editing"),
                                    .armed = old.get<bool>("armed"),
                                    .on_pad = old.get<bool>("on_pad"),
                                    .repeat = old.get<AxisRepeat>("repeat"),
                                    .draft = old.get<TextEdit>("draft"),
                                    .wait = old.get<Timer>("wait")};
    old.mark_approximate({"ui"});  // its width and its scrolling followed the view and the language
    ui.foci[0].widget = focus >= 0 && focus < INT32_MAX - first_row ? focus + first_row : -1;
    if (rows.empty()) return;

    ui.widgets = widgets_of(options, rows);
    ui.widgets[panel].amount = fitted_width;
    if (focus >= 0 && focus < std::ssize(rows)) scroll_to_widget(ui, focus + first_row);
    if (scroll > 0.0f) ui.set_scroll({ui.widgets[list].place, *scroll});
    if (grab.kind == RowGrab::Kind::list) {
        hands.grab = {UiGrab::Kind::content, ui.widgets[list].place, grab.from};
        ui.set_scroll({ui.widgets[list].place, std::max(grab.scroll, 0.0f)});
    } else if (grab.kind != RowGrab::Kind::nothing && grab.row >= 0 && grab.row < std::ssize(rows)) {
        hands.grab = {grab.kind == RowGrab::Kind::row ? UiGrab::Kind::widget : UiGrab::Kind::track,
                      ui.widgets[grab.row + first_row].place, grab.from};
    }
}

}  // namespace rondo
