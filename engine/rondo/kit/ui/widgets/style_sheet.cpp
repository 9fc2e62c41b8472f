#include <algorithm>

#include <rondo/assets/art/art_contents.hpp>
#include <rondo/draw/canvas.hpp>
#include <rondo/kit/ui/widgets/style_sheet.hpp>

namespace rondo::detail {
namespace {

using Role = Widget::Role;

constexpr std::array<std::string_view, 6> state_names{"", "selected", "target", "focused", "pressed", "disabled"};
constexpr std::array role_names{
    hash_name("text"),     hash_name("screen"),  hash_name("panel"),     hash_name("tooltip"),  hash_name("scroll"),
    hash_name("heading"),  hash_name("dim"),     hash_name("bar"),       hash_name("button"),   hash_name("tab"),
    hash_name("menu"),     hash_name("title"),   hash_name("menu_list"), hash_name("label"),    hash_name("row"),
    hash_name("dialogue"), hash_name("speaker"), hash_name("speech"),    hash_name("portrait"), hash_name("option"),
    hash_name("sign")};
static_assert(role_names.size() == std::to_underlying(Role::sign) + 1);

const UiTheme& theme_of(const UiOptions& options, const Catalog* assets) {
    static const UiTheme built_in;
    return options.theme && assets != nullptr ? assets->data<UiTheme>(options.theme) : built_in;
}

Role role_named(std::uint64_t name) {
    const auto found = std::ranges::find(role_names, name);
    return found != role_names.end() ? static_cast<Role>(found - role_names.begin()) : Role::none;
}

void take_ems(float& length, const std::optional<float>& given) {
    if (given) length = *given > 0 ? std::min(*given, 100.0f) : 0;
}

void apply_paint(WidgetStyle& style, const UiStyle& given) {
    if (given.picture) style.fill = style.rim = colors::clear;
    style.picture = given.picture.value_or(style.picture);
    style.border = given.border.value_or(style.border);
    style.tint = given.tint.value_or(style.tint);
    style.fill = given.fill.value_or(style.fill);
    style.rim = given.rim.value_or(style.rim);
    style.glow = given.glow.value_or(style.glow);
    style.text = given.text.value_or(style.text);
    style.outline = given.outline.value_or(style.outline);
    style.lift = clamped(given.lift.value_or(style.lift), -100, 100);
    style.press_sound = given.press_sound.value_or(style.press_sound);
    take_ems(style.corner, given.corner);
}

void apply_lengths(WidgetStyle& style, const UiStyle& given) {
    style.font = given.font.value_or(style.font);
    if (given.text_size > 0.0f) take_ems(style.text_size, given.text_size);
    if (given.padding) {
        take_ems(style.padding.x, given.padding->x);
        take_ems(style.padding.y, given.padding->y);
    }
    take_ems(style.gap, given.gap);
    take_ems(style.min_height, given.min_height);
    if (given.align != UiAlign::inherited) style.align = given.align;
}

}  // namespace

StyleSheet::StyleSheet(const UiOptions& options, const Catalog* assets)
    : theme(theme_of(options, assets)),
      colors(options.colors.value_or(theme.colors)),
      font(options.font ? options.font : theme.font),
      text_size(options.text_size > 0 ? options.text_size : theme.text_size),
      move_sound(options.move_sound ? options.move_sound : theme.move_sound),
      press_sound_(options.press_sound ? options.press_sound : theme.press_sound) {
    for (const auto& [key, style] : theme.styles) {
        const std::string_view name = std::string_view(key).substr(0, key.find(':'));
        const auto state =
            std::ranges::find(state_names, std::string_view(key).substr(std::min(name.size() + 1, key.size())));
        if (state != state_names.end()) {
            entries_.push_back({hash_name(name), static_cast<WidgetState>(state - state_names.begin()), &style});
        } else if (contents_of(*assets).missing.is_new("state", hash_name(key))) {
            log_line(
                "warning: the theme's style '{}' is passed over; a state is selected, target, focused, pressed or "
                "disabled",
                key);
        }
    }
}

bool StyleSheet::has(std::uint64_t style) const {
    return role_named(style) != Role::none || std::ranges::contains(entries_, style, &Entry::name);
}

Color StyleSheet::player_color(int player) const {
    constexpr std::array built_in{rgb(0x5CC8FF), rgb(0xFF8A6B), rgb(0xB6FF5C), rgb(0xFFD166),
                                  rgb(0xC79BFF), rgb(0xFF7BC1), rgb(0x5CFFD6), rgb(0xFFFFFF)};
    return player < std::ssize(theme.players) ? theme.players[player] : built_in.at(player);
}

void StyleSheet::apply_built_in(WidgetStyle& style, Role role) const {
    const auto lengths = [&](Vec2 padding, float gap, float min_height, UiAlign align) {
        style.padding = padding;
        style.gap = gap;
        style.min_height = min_height;
        style.align = align;
    };
    const auto box = [&](Color fill, Color rim, float corner) {
        style.fill = fill;
        style.rim = fill.a > 0 ? rim : colors::clear;
        style.corner = corner;
    };
    switch (role) {
        case Role::none:
        case Role::speech:
            return;
        case Role::screen:
            return lengths({}, 0.75f, 0, UiAlign::center);
        case Role::panel:
        case Role::menu:
            box(colors.panel, colors.dim.faded(0.25f), 0.75f);
            return role == Role::menu ? lengths({0.6f, 0.6f}, 0, 0, UiAlign::center)
                                      : lengths({0.75f, 0.75f}, 0.5f, 0, UiAlign::start);
        case Role::tooltip:
            style.text = colors.text;
            style.text_size = font ? 1 : 0.8f;
            box(mix(Color{colors.panel.r, colors.panel.g, colors.panel.b}, colors::black, 0.45f),
                colors.dim.faded(0.6f), 0.35f);
            return lengths({0.55f, 0.35f}, 0.15f, 0, UiAlign::start);
        case Role::scroll:
            return lengths({}, 0.3f, 5, UiAlign::start);
        case Role::menu_list:
            return lengths({}, 0, 1.7f, UiAlign::center);
        case Role::heading:
            style.text_size *= 1.4f;
            return;
        case Role::title:
            style.text_size = 1.5f;
            return lengths({}, 0, 2.6f, UiAlign::center);
        case Role::label:
        case Role::dim:
            style.text = colors.dim;
            if (role == Role::label) lengths({0.75f, 0}, 0, 1.7f, UiAlign::center);
            return;
        case Role::bar:
            style.text = colors.accent;
            style.min_height = 0.6f;
            return box(colors.dim.faded(0.25f), colors::clear, 0.3f);
        case Role::button:
            box(mix(Color{colors.panel.r, colors.panel.g, colors.panel.b}, colors.dim, 0.16f), colors.dim.faded(0.3f),
                0.4f);
            return lengths({0.6f, 0.35f}, 0.35f, 1.9f, UiAlign::center);
        case Role::tab:
            style.text = colors.dim;
            style.corner = 0.4f;
            return lengths({0.75f, 0.25f}, 0.35f, 1.7f, UiAlign::center);
        case Role::row:
            style.corner = 0.4f;
            return lengths({0.75f, 0}, 0, 1.7f, UiAlign::center);
        case Role::dialogue:
            box(colors.panel, colors.dim.faded(0.25f), 0.75f);
            return lengths({0.75f, 0.6f}, 0.6f, 6, UiAlign::start);
        case Role::speaker:
            style.text = colors.accent;
            return;
        case Role::option:
            style.corner = 0.4f;
            return lengths({0.75f, 0.15f}, 0, 1.7f, UiAlign::start);
        case Role::portrait:
        case Role::sign:
            style.min_height = role == Role::sign ? 1 : 4.8f;
            return;
    }
}

void StyleSheet::apply_built_in(WidgetStyle& style, const Widget& widget, WidgetState state) const {
    const auto light = [&](float amount) {
        const bool opaque = style.fill.a == 255;
        style.fill = opaque ? mix(style.fill, colors.accent, amount) : colors.accent.faded(amount);
    };
    // A picture is the theme's own, and only the theme knows how to light it.
    const bool built_in_box = !style.picture;
    if (state == WidgetState::selected) {
        style.text = colors.text;
        if (built_in_box) light(0.28f);
    } else if (state == WidgetState::target && built_in_box) {
        style.rim = colors.accent.faded(0.45f);
    } else if (state == WidgetState::focused && !widget.scrolls()) {
        if (widget.has_words() || !built_in_box) style.text = colors.accent;
        if (built_in_box && !widget.selected) light(0.16f);
        if (built_in_box && widget.role != Role::row && widget.role != Role::option) style.rim = colors.accent;
        if (style.corner == 0) style.corner = 0.3f;
    } else if (state == WidgetState::pressed && built_in_box) {
        light(0.34f);
    } else if (state == WidgetState::disabled) {
        if (widget.role != Role::label) style.text = colors.dim.faded(0.6f);
        if (widget.kind == Widget::Kind::picture) style.tint = style.tint.faded(0.4f);
        if (widget.pressable) style.fill = style.fill.faded(0.5f);
    }
}

void StyleSheet::apply_theme(WidgetStyle& style, std::uint64_t name, WidgetState state) const {
    for (const Entry& entry : entries_) {
        if (entry.name != name || entry.state != state) continue;
        apply_paint(style, *entry.style);
        if (state == WidgetState::normal) apply_lengths(style, *entry.style);
    }
}

WidgetStyle StyleSheet::style_of(const Widget& widget, const WidgetStyle& parent, WidgetStates states) const {
    WidgetStyle style{.tint = widget.kind == Widget::Kind::picture || widget.role == Role::none ? parent.tint : Color(),
                      .text = parent.text,
                      .outline = parent.outline,
                      .press_sound = press_sound_,
                      .font = parent.font,
                      .text_size = parent.text_size,
                      .align = parent.align};
    const bool named = widget.role != Role::none || widget.kind == Widget::Kind::text;
    const std::uint64_t role = named ? role_names[std::to_underlying(widget.role)] : 0;
    apply_built_in(style, widget.role);
    apply_theme(style, role, WidgetState::normal);
    if (widget.style != 0) {
        apply_built_in(style, role_named(widget.style));
        apply_theme(style, widget.style, WidgetState::normal);
    }
    if (widget.align != UiAlign::inherited) style.align = widget.align;
    if (widget.color.a > 0) (widget.kind == Widget::Kind::picture ? style.tint : style.text) = widget.color;

    for (unsigned bit = 1; states >> bit != 0; ++bit) {
        if ((states >> bit & 1) == 0) continue;
        const auto state = static_cast<WidgetState>(bit);
        apply_built_in(style, widget, state);
        apply_theme(style, role, state);
        apply_theme(style, widget.style, state);
    }
    return style;
}

float text_size_for(Rect view) { return std::max(1.0f, std::min(view.h / 22.5f, view.w / 24)); }

void draw_backdrop(Canvas& c, Rect area, float em, const WidgetStyle& style, float picture_scale) {
    const float corner = style.corner * em;
    for (const float ems : {0.38f, 0.23f, 0.11f}) {
        const float spread = ems * em;
        if (style.glow.a > 0)
            c.rect(area.grown(spread),
                   {.color = style.glow.faded(0.09f), .outline = spread, .corner = corner + spread});
    }
    const auto [left, top, right, bottom] = style.border;
    if (style.picture)
        c.nine_slice(style.picture, area,
                     {.border = {left, top, right, bottom}, .scale = picture_scale, .tint = style.tint});
    if (style.fill.a > 0) c.rect(area, {.color = style.fill, .corner = corner});
    if (style.rim.a > 0) c.rect(area, {.color = style.rim, .outline = em / 16, .corner = corner});
}

void draw_panel(Canvas& c, Rect area, float em, const MenuColors& colors) {
    const StyleSheet sheet({.colors = colors}, nullptr);
    draw_backdrop(c, area, em, sheet.style_of({.role = Role::panel}, {}));
}

}  // namespace rondo::detail
