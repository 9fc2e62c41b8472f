#include <algorithm>
#include <array>

#include <rondo/draw/canvas.hpp>
#include <rondo/kit/ui/menu.hpp>
#include <rondo/kit/ui/menu_layout.hpp>

namespace rondo {
namespace {

using Kind = MenuRow::Kind;

TextOptions text_style(const MenuOptions& menu, float size, Color color = {}, TextAlign align = TextAlign::left) {
    return {.size = size, .color = color, .align = align, .anchor = TextAnchor::middle, .font = menu.font};
}

// Draws one row.
class RowPainter {
public:
    RowPainter(Canvas& c, const detail::MenuState& menu, const detail::MenuLayout& layout, int index)
        : c_(c),
          menu_(menu),
          row_(menu.rows[index]),
          colors_(menu.options.colors),
          em_(layout.em),
          area_(layout.row(index)),
          control_(layout.control(index, row_.kind)),
          focused_(index == menu.focus),
          ink_(row_.enabled ? colors_.text : colors_.dim.faded(0.6f)),
          accent_(row_.enabled ? colors_.accent : ink_),
          well_(colors_.dim.faded(0.25f)) {}

    void draw() {
        if (focused_) {
            const bool held = menu_.armed || menu_.grab.kind == detail::MenuDrag::Kind::row;
            c_.rect(area_, {.color = accent_.faded(held ? 0.34f : 0.16f), .corner = 0.4f * em_});
        }
        const float inset = detail::MenuLayout::inset_ems * em_;
        const bool plain = row_.kind == Kind::label || row_.kind == Kind::button;
        const float end = plain ? area_.max().x - inset : control_.x - em_ / 4;
        write(Rect::between({area_.x + inset, area_.y}, {end, area_.max().y}), row_.label_text(c_),
              row_.kind == Kind::label ? colors_.dim
              : focused_               ? accent_
                                       : ink_,
              plain ? TextAlign::center : TextAlign::left);

        if (row_.kind == Kind::toggle) toggle();
        if (row_.kind == Kind::slider) slider();
        if (row_.kind == Kind::choice) choice();
        if (row_.kind == Kind::text_field) text_field();
        if (row_.kind == Kind::secret_field) secret_field();
        if (row_.kind == Kind::binding) binding();
    }

private:
    // Text that is too wide is set smaller, as a translation may need.
    void write(Rect box, std::string_view text, Color color, TextAlign align) {
        if (text.empty() || box.empty()) return;
        const float width = width_of(text);
        const float x = align == TextAlign::left ? 0 : align == TextAlign::center ? 0.5f : 1;
        c_.text(box.at({x, 0.5f}), text,
                text_style(menu_.options, width > box.w ? em_ * box.w / width : em_, color, align));
    }
    [[nodiscard]] float width_of(std::string_view text) const {
        return c_.assets.measure(text, text_style(menu_.options, em_)).x;
    }
    [[nodiscard]] bool editing() const { return focused_ && menu_.editing; }

    // The sunken box of a field, and the room for text in it.
    Rect field() {
        const Rect box = Rect::around(control_.center(), {control_.w, 1.35f * em_});
        c_.rect(box, {.color = well_.faded(0.6f), .corner = 0.3f * em_});
        if (editing()) c_.rect(box, {.color = accent_, .outline = em_ / 14, .corner = 0.3f * em_});
        return Rect::around(box.center(), {box.w - 0.8f * em_, box.h});
    }

    void toggle() {
        const Rect pill = Rect::around(control_.at({1, 0.5f}) - Vec2{em_, 0}, {2 * em_, em_});
        c_.rect(pill, {.color = row_.amount > 0 ? accent_ : well_, .corner = em_ / 2});
        c_.circle(pill.at({0.25f + row_.amount / 2, 0.5f}), 0.37f * em_,
                  {row_.amount > 0 ? colors_.text : colors_.dim});
    }

    void slider() {
        const Vec2 left = control_.at({0, 0.5f});
        const Vec2 knob = control_.at({row_.amount, 0.5f});
        c_.line(left, control_.at({1, 0.5f}), {well_, em_ / 4});
        c_.line(left, knob, {accent_, em_ / 4});
        c_.circle(knob, (focused_ ? 0.45f : 0.37f) * em_, {ink_});
        const Vec2 end = area_.max() - Vec2{detail::MenuLayout::inset_ems * em_, 0};
        write(Rect::between({control_.max().x + em_ / 2, area_.y}, end), row_.value, ink_, TextAlign::right);
    }

    void choice() {
        for (const float side : {-1.0f, 1.0f}) {
            const Vec2 tip = control_.center() + Vec2{side * (control_.w / 2 - em_ / 8), 0};
            for (const float up : {-1.0f, 1.0f}) {
                c_.line(tip, tip + Vec2{-side, up} * 0.28f * em_, {focused_ ? accent_ : colors_.dim, em_ / 9});
            }
        }
        write(Rect::around(control_.center(), {control_.w - 1.5f * em_, control_.h}), row_.value_text(c_), ink_,
              TextAlign::center);
    }

    void text_field() {
        const Rect box = field();
        if (editing())
            return detail::draw_text_edit(c_, menu_.draft, box, text_style(menu_.options, em_, ink_), accent_);
        const auto clip = c_.clip(box.grown(em_ / 8));
        c_.text(box.at({0, 0.5f}), row_.value, text_style(menu_.options, em_, ink_));
    }

    // Circles, since a game's font may have no dot.
    void secret_field() {
        const Rect box = field();
        const float pitch = 0.55f * em_;
        const int dots = std::min(static_cast<int>(row_.value.size()), static_cast<int>(std::max(box.w, 0.0f) / pitch));
        const auto past = [&](int count) { return box.at({0, 0.5f}) + Vec2{pitch * static_cast<float>(count), 0}; };
        for (int i = 0; i < dots; ++i) c_.circle(past(i) + Vec2{pitch / 2, 0}, 0.18f * em_, {ink_});
        if (editing()) blink_caret(past(dots));
    }

    void blink_caret(Vec2 middle) {
        const Vec2 half{0, 0.45f * em_};
        if (c_.time(Clock::unscaled) % 1_s < 650_ms) c_.line(middle - half, middle + half, {accent_, em_ / 12});
    }

    void binding() {
        const Rect box = field();
        if (editing()) return write(box, menu_.options.prompt.localized(c_), accent_, TextAlign::center);
        const std::string name = c_.control_label(row_.value, row_.which);
        if (name.empty()) return write(box, "–", colors_.dim, TextAlign::center);
        if (!conflicts(name)) return write(box, name, ink_, TextAlign::center);

        // With a sign, for those who cannot tell the colours apart.
        const Vec2 sign = box.at({1, 0.5f}) - Vec2{0.4f * em_, 0};
        const auto corner = [&](float x, float y) { return sign + Vec2{x, y} * em_; };
        c_.polygon(std::array{corner(0, -0.38f), corner(0.42f, 0.36f), corner(-0.42f, 0.36f)}, {colors_.warning});
        write(Rect::around(box.center(), {box.w - 2 * em_, box.h}), name, colors_.warning, TextAlign::center);
    }

    // The game's defaults may share a control on purpose, which counts only if this menu has a row for each.
    [[nodiscard]] bool conflicts(std::string_view name) const {
        for (const MenuRow& other : menu_.rows) {
            // Players share the keyboard, and each has a gamepad of their own.
            const bool same_device = other.which.gamepad == row_.which.gamepad &&
                                     (!row_.which.gamepad || other.which.player == row_.which.player);
            if (other.kind == Kind::binding && &other != &row_ && same_device &&
                c_.control_label(other.value, other.which) == name) {
                return true;
            }
        }
        return !c_.control_conflicts(row_.value, row_.which).empty();
    }

    Canvas& c_;
    const detail::MenuState& menu_;
    const MenuRow& row_;
    const MenuColors& colors_;
    float em_;
    Rect area_;
    Rect control_;
    bool focused_;
    Color ink_;
    Color accent_;
    Color well_;
};

}  // namespace

void MenuPanel::draw(Canvas& c) const {
    if (state_.rows.empty()) return;
    const detail::MenuLayout layout(state_, c.view);
    const MenuOptions& options = state_.options;
    const float em = layout.em;
    const auto scope = c.scope();
    c.hud();

    detail::draw_panel(c, layout.panel, em, options.colors);
    if (!options.title.empty()) {
        const std::string title = options.title.localized(c);
        const float size = detail::MenuLayout::title_ems * em;
        const float width = c.assets.measure(title, text_style(options, size)).x;
        c.text(layout.title.at({0.5f, 0.45f}), title,
               text_style(options, width > layout.title.w ? size * layout.title.w / width : size, options.colors.text,
                          TextAlign::center));
    }
    draw_rows(c);
}

void MenuPanel::draw_rows(Canvas& c) const {
    const detail::MenuLayout layout(state_, c.view);
    const float em = layout.em;
    const auto scope = c.scope();
    c.hud();
    if (layout.most_scroll > 0) {
        const float count = layout.rows_shown + layout.most_scroll;
        const Rect rail = layout.list.moved({0.3f * em, 0});
        c.line(rail.at({1, layout.scroll / count}), rail.at({1, (layout.scroll + layout.rows_shown) / count}),
               {state_.options.colors.dim.faded(0.6f), em / 6});
    }

    const auto clip = layout.most_scroll > 0 ? c.clip(layout.list) : c.scope();  // a clip costs draw calls
    for (int index = 0; index < std::ssize(state_.rows); ++index) {
        if (layout.row(index).overlaps(layout.list)) RowPainter(c, state_, layout, index).draw();
    }
}

void detail::draw_panel(Canvas& c, Rect area, float em, const MenuColors& colors) {
    if (colors.panel.a == 0) return;
    c.rect(area, {.color = colors.panel, .corner = 0.75f * em});
    c.rect(area, {.color = colors.dim.faded(0.25f), .outline = em / 16, .corner = 0.75f * em});
}

}  // namespace rondo
