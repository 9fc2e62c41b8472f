#pragma once

#include <rondo/assets/catalog.hpp>
#include <rondo/kit/ui/widgets/widget.hpp>

namespace rondo {
class Canvas;
}

namespace rondo::detail {

/// A widget's style, with nothing left out. Lengths are in ems.
struct WidgetStyle {
    AssetId picture{};
    std::array<float, 4> border{};
    Color tint{};
    Color fill = colors::clear;
    Color rim = colors::clear;
    Color glow = colors::clear;
    Color text{};
    Color outline = colors::clear;
    float corner = 0;
    float lift = 0;
    AssetId press_sound{};
    AssetId font{};
    float text_size = 1;
    Vec2 padding{};
    float gap = 0.5f;
    float min_height = 0;
    UiAlign align = UiAlign::start;
};

/// A later one's style lies over an earlier one's.
enum class WidgetState : std::uint8_t { normal, selected, target, focused, pressed, disabled };
/// A bit for each.
using WidgetStates = unsigned;
[[nodiscard]] constexpr WidgetStates bit_of(WidgetState state) { return 1U << std::to_underlying(state); }

/// The built-in look, with a screen's theme and options over it. It borrows them, and the assets.
class StyleSheet {
public:
    /// With no assets there is no theme.
    StyleSheet(const UiOptions& options, const Catalog* assets);

    /// The style of a widget in some states. It takes its text's look and its alignment from its parent's.
    [[nodiscard]] WidgetStyle style_of(const Widget& widget, const WidgetStyle& parent, WidgetStates states = 0) const;
    /// What the screen itself takes those from.
    [[nodiscard]] WidgetStyle outermost() const { return {.text = colors.text, .font = font}; }
    /// Whether a widget may give this as its style.
    [[nodiscard]] bool has(std::uint64_t style) const;
    [[nodiscard]] Color player_color(int player) const;

    const UiTheme& theme;
    MenuColors colors;
    AssetId font;
    float text_size;  ///< In view units, or 0.
    AssetId move_sound;

private:
    struct Entry {
        std::uint64_t name;
        WidgetState state;
        const UiStyle* style;
    };

    void apply_built_in(WidgetStyle& style, Widget::Role role) const;
    void apply_built_in(WidgetStyle& style, const Widget& widget, WidgetState state) const;
    void apply_theme(WidgetStyle& style, std::uint64_t name, WidgetState state) const;

    AssetId press_sound_;
    std::vector<Entry> entries_;
};

/// The text size that suits a view: 16 in one of 640 by 360.
[[nodiscard]] float text_size_for(Rect view);
/// Draws what lies behind a widget's content, on a screen whose text size is `em`.
void draw_backdrop(Canvas& c, Rect area, float em, const WidgetStyle& style, float picture_scale = 1);
/// Draws the built-in box behind a menu or a line of dialogue.
void draw_panel(Canvas& c, Rect area, float em, const MenuColors& colors);

}  // namespace rondo::detail
