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

float em_of(const MenuState& menu, Rect view) {
    const MenuOptions& options = menu.options;
    if (options.text_size > 0 && options.font) return options.text_size;  // a bitmap font suits no other
    return std::max(options.text_size > 0 ? options.text_size : text_size_for(view), menu.fingertip / fingertip_ems);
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
    scroll = clamped(menu.scroll, 0, most_scroll);

    const Vec2 size{std::min(options.width > 0 ? options.width : menu.fitted_width * em, room.w),
                    frame + rows_shown * row_height};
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

float fitted_width(const MenuState& menu, const Art& art) {
    const AssetId font = menu.options.font;
    float widest = art.measure(menu.options.title, {.size = MenuLayout::title_ems, .font = font}).x;
    for (const MenuRow& row : menu.rows) {
        const bool plain = row.kind == MenuRow::Kind::label || row.kind == MenuRow::Kind::button;
        widest =
            std::max(widest, art.measure(row.label, {.size = 1, .font = font}).x + (plain ? 0 : control_width + 1.5f));
    }
    // Whole ems, so that a label with a changing number in it does not make the panel shiver.
    return std::max(least_width, std::ceil(widest + 2 * (MenuLayout::inset_ems + padding)));
}

}  // namespace rondo::detail
