#include <algorithm>

#include <rondo/kit/ui/menu_layout.hpp>

namespace rondo::detail {
namespace {

// All in ems.
constexpr float margin = 0.75f;  // around the panel
constexpr float padding = 0.6f;  // inside it
constexpr float row_ems = 1.7f;
constexpr float title_height = 2.6f;
constexpr float control_width = 10;
constexpr float least_width = 12;
constexpr float fingertip_ems = 3;  // at most, so that text can be read on a phone

float scale_in(const MenuOptions& options, Rect view) { return view.h > view.w ? options.portrait_scale : 1; }

float em_of(const MenuState& menu, Rect view) {
    const float given = menu.options.text_size * scale_in(menu.options, view);
    if (given > 0 && menu.options.font) return given;  // a bitmap font suits no other
    return std::max(given > 0 ? given : text_size_for(view), menu.fingertip / fingertip_ems);
}

float widest_translation(const Phrase& words, const Catalog& assets, const TextOptions& style) {
    if (words.is_plain()) return assets.measure(words, style).x;
    float widest = assets.measure(words.localized(assets, {}), style).x;  // there may be no tables at all
    for (const std::string_view language : assets.languages()) {
        widest = std::max(widest, assets.measure(words.localized(assets, language), style).x);
    }
    return widest;
}

}  // namespace

MenuLayout::MenuLayout(const MenuState& menu, Rect view)
    : em(em_of(menu, view)), row_height(std::max(row_ems * em, menu.fingertip)) {
    const MenuOptions& options = menu.options;
    const Rect room = view.grown(-margin * em);
    const auto count = static_cast<float>(menu.rows.size());
    const float heading = options.title.empty() ? 0 : title_height * em;
    const float frame = heading + 2 * padding * em;

    rows_shown = std::min(count, std::max(1.0f, (room.h - frame) / row_height));
    most_scroll = count - rows_shown;
    const float focus_in_middle = static_cast<float>(menu.focus) + (1 - rows_shown) / 2;
    scroll = clamped(menu.scroll.value_or(focus_in_middle), 0, most_scroll);

    const float width = options.width > 0 ? options.width * scale_in(options, view) : menu.fitted_width * em;
    const Vec2 size{std::min(width, room.w), frame + rows_shown * row_height};
    const Vec2 corner = room.min() + (room.size() - size) * options.anchor;
    panel = Rect::between(corner, corner + size);
    const Rect inside = panel.grown(-padding * em);
    title = {inside.x, inside.y, inside.w, heading};
    list = {inside.x, inside.y + heading, inside.w, rows_shown * row_height};
}

Rect MenuLayout::row(int index) const {
    return {list.x, list.y + (static_cast<float>(index) - scroll) * row_height, list.w, row_height};
}

Rect MenuLayout::control(int index, MenuRow::Kind kind) const {
    const Rect whole = row(index);
    const float width = std::min(control_width * em, whole.w * 0.6f);
    const float number = kind == MenuRow::Kind::slider ? std::min(number_ems * em, width / 2) : 0;
    return {whole.max().x - inset_ems * em - width, whole.y, width - number, whole.h};
}

int MenuLayout::row_at(Vec2 point) const {
    if (!list.contains(point)) return -1;
    const float last = std::round(rows_shown + most_scroll) - 1;
    return static_cast<int>(std::min((point.y - list.y) / row_height + scroll, last));
}

float text_size_for(Rect view) { return std::max(1.0f, std::min(view.h / 22.5f, view.w / 24)); }

float fitted_width(const MenuState& menu, const Catalog& assets) {
    if (menu.options.width > 0) return 0;
    const AssetId font = menu.options.font;
    float widest = widest_translation(menu.options.title, assets, {.size = MenuLayout::title_ems, .font = font});
    for (const MenuRow& row : menu.rows) {
        const bool plain = row.kind == MenuRow::Kind::label || row.kind == MenuRow::Kind::button;
        const float label = widest_translation(label_of(row), assets, {.size = 1, .font = font});
        widest = std::max(widest, label + (plain ? 0 : control_width + 1.5f));
    }
    // Whole ems, so that a label with a changing number in it does not make the panel shiver.
    return std::max(least_width, std::ceil(widest + 2 * (MenuLayout::inset_ems + padding)));
}

}  // namespace rondo::detail
