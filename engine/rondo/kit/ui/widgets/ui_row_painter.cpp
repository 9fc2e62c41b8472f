#include <algorithm>
#include <array>

#include <rondo/kit/ui/widgets/ui_painter.hpp>

namespace rondo::detail {

// Draws the control of a widget that edits a value.
class UiPainter::Row {
public:
    Row(UiPainter& painter, int index)
        : painter_(painter),
          c_(painter.c_),
          layout_(painter.layout_),
          index_(index),
          row_(layout_.widgets[index]),
          colors_(layout_.sheet.colors),
          em_(layout_.em),
          control_(layout_.control_of(index)),
          hands_(painter.hands_on(index)),
          style_(row_.enabled ? layout_.places[index].style : painter.styles_[index]),
          ink_(style_.text),
          accent_(row_.enabled ? colors_.accent : ink_),
          well_(colors_.dim.faded(0.25f)) {}

    void draw() {
        using Kind = Widget::Kind;
        if (row_.kind == Kind::toggle) toggle();
        if (row_.kind == Kind::slider) slider();
        if (row_.kind == Kind::choice) choice();
        if (row_.kind == Kind::text_field) text_field();
        if (row_.kind == Kind::secret_field) secret_field();
        if (row_.kind == Kind::binding) binding();
    }

private:
    [[nodiscard]] bool editing() const { return hands_ != nullptr && hands_->editing; }
    // A point on the control's middle line, from its start in the language's direction.
    [[nodiscard]] Vec2 along(Rect box, float fraction) const {
        return box.at({layout_.mirrored ? 1 - fraction : fraction, 0.5f});
    }
    [[nodiscard]] Vec2 onward(float ems) const { return {(layout_.mirrored ? -ems : ems) * em_, 0}; }

    // A number or a control's name has one line in a box of one size, so it is set smaller if it must be.
    void write_fitted(Rect box, std::string_view text, Color color, UiAlign align) {
        WidgetStyle style = style_;
        style.text = color;
        const float width = c_.assets.measure(text, layout_.text_options(style)).x;
        if (box.empty()) return;
        if (width > box.w) style.text_size *= box.w / width;
        painter_.write(box, Phrase(text), style, align);
    }

    // Pixel art has no curves.
    void pill(Rect box, Color color) {
        c_.rect(painter_.snapped(box), {.color = color, .corner = layout_.sheet.theme.pixel_art ? 0 : box.h / 2});
    }
    void knob(Vec2 center, float ems, Color color) { pill(Rect::around(center, Vec2{2, 2} * ems * em_), color); }

    // The sunken box of a field, and the room for text in it.
    Rect field() {
        const Rect room = layout_.value_of(index_);
        const Rect box = Rect::around(room.center(), {control_.w, room.h});
        c_.rect(box, {.color = well_.faded(0.6f), .corner = 0.3f * em_});
        if (editing()) c_.rect(box, {.color = accent_, .outline = em_ / 14, .corner = 0.3f * em_});
        return room;
    }

    void toggle() {
        const Rect track = Rect::around(along(control_, 1) - onward(1), {2 * em_, em_});
        pill(track, row_.amount > 0 ? accent_ : well_);
        knob(along(track, 0.25f + row_.amount / 2), 0.37f, row_.amount > 0 ? colors_.text : colors_.dim);
    }

    void slider() {
        const Vec2 value = along(control_, row_.amount);
        pill(Rect::around(control_.center(), {control_.w, em_ / 4}), well_);
        pill(Rect::around((along(control_, 0) + value) / 2, {control_.w * row_.amount, em_ / 4}), accent_);
        knob(value, hands_ != nullptr ? 0.45f : 0.37f, ink_);
        const WidgetPlace& place = layout_.places[index_];
        const Vec2 from = along(control_, 1) + onward(0.5f);
        const Vec2 to = along(place.area, 1) - onward(place.padding.x / em_);
        const float width = layout_.mirrored ? from.x - to.x : to.x - from.x;
        write_fitted(Rect::around((from + to) / 2, {width, control_.h}), row_.value, ink_, UiAlign::end);
    }

    void choice() {
        for (const float side : {-1.0f, 1.0f}) {
            const Vec2 tip = control_.center() + Vec2{side * (control_.w / 2 - em_ / 8), 0};
            for (const float up : {-1.0f, 1.0f})
                c_.line(tip, tip + Vec2{-side, up} * 0.28f * em_, {hands_ != nullptr ? accent_ : colors_.dim, em_ / 9});
        }
        painter_.write(layout_.value_of(index_), row_.value, style_, UiAlign::center);
    }

    void text_field() {
        const Rect box = field();
        TextOptions options = layout_.text_options(style_);
        if (editing()) return draw_text_edit(c_, hands_->draft, box, options, accent_);
        const auto clip = c_.clip(box.grown(em_ / 8));
        options.align = layout_.mirrored ? TextAlign::right : TextAlign::left;
        c_.text(along(box, 0), std::string_view(row_.value), options);
    }

    // Circles, since a game's font may have no dot.
    void secret_field() {
        const Rect box = field();
        constexpr float pitch = 0.55f;
        const auto dots = static_cast<int>(std::min(static_cast<float>(row_.value.size()), box.w / (pitch * em_)));
        const auto past = [&](int count) { return along(box, 0) + onward(pitch * static_cast<float>(count)); };
        for (int i = 0; i < dots; ++i) c_.circle(past(i) + onward(pitch / 2), 0.18f * em_, {ink_});
        const Vec2 half{0, 0.45f * em_};
        if (editing() && c_.time(Clock::unscaled) % 1_s < 650_ms)
            c_.line(past(dots) - half, past(dots) + half, {accent_, em_ / 12});
    }

    void binding() {
        const Rect box = field();
        if (editing()) return write_fitted(box, painter_.ui_.options.prompt.localized(c_), accent_, UiAlign::center);
        const std::string name = name_of(row_);
        if (name.empty()) return write_fitted(box, "–", colors_.dim, UiAlign::center);
        if (!conflicts(name)) return write_fitted(box, name, ink_, UiAlign::center);

        // With a sign, for those who cannot tell the colours apart.
        const Vec2 sign = along(box, 1) - onward(0.4f);
        const auto corner = [&](float x, float y) { return sign + Vec2{x, y} * em_; };
        c_.polygon(std::array{corner(0, -0.38f), corner(0.42f, 0.36f), corner(-0.42f, 0.36f)}, {colors_.warning});
        write_fitted(Rect::around(box.center(), {box.w - 2 * em_, box.h}), name, colors_.warning, UiAlign::center);
    }

    [[nodiscard]] std::string name_of(const Widget& row) const {
        return c_.control_label(std::string_view(row.value), row.which);
    }

    // The game's defaults may share a control on purpose, which counts only if this screen has a row for each.
    [[nodiscard]] bool conflicts(std::string_view name) const {
        for (const Widget& other : layout_.widgets) {
            // Players share the keyboard, and each has a gamepad of their own.
            const bool same_device = other.which.gamepad == row_.which.gamepad &&
                                     (!row_.which.gamepad || other.which.player == row_.which.player);
            if (other.kind == Widget::Kind::binding && &other != &row_ && same_device && name_of(other) == name)
                return true;
        }
        return !c_.control_conflicts(std::string_view(row_.value), row_.which).empty();
    }

    UiPainter& painter_;
    Canvas& c_;
    const UiLayout& layout_;
    int index_;
    const Widget& row_;
    const MenuColors& colors_;
    float em_;
    Rect control_;
    const UiHands* hands_;
    const WidgetStyle& style_;
    Color ink_;
    Color accent_;
    Color well_;
};

void UiPainter::draw_row(int index) {
    write(layout_.label_of(index), ui_.widgets[index].label, styles_[index], UiAlign::start);
    Row(*this, index).draw();
}

}  // namespace rondo::detail
