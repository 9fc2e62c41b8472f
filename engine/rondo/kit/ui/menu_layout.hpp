#pragma once

#include <rondo/assets/catalog.hpp>
#include <rondo/kit/ui/menu_state.hpp>

namespace rondo {
class Canvas;
}

namespace rondo::detail {

/// Where the parts of a menu lie. The tick and the drawing share it, so a click lands on what is seen.
struct MenuLayout {
    static constexpr float title_ems = 1.5f;   ///< The size of the title's letters.
    static constexpr float inset_ems = 0.75f;  ///< From a row's edge to its text.
    static constexpr float number_ems = 3;     ///< Right of a slider's track.

    MenuLayout(const MenuState& menu, Rect view);

    float em = 0;  ///< The text size.
    Rect panel{};
    Rect title{};
    Rect list{};  ///< The part that scrolls.
    float row_height = 0;
    float rows_shown = 0;   ///< With a fraction, where a row is cut off.
    float most_scroll = 0;  ///< In rows.
    float scroll = 0;       ///< In rows, and within range.

    [[nodiscard]] Rect row(int index) const;
    /// The right-hand part of a row, where its value is.
    [[nodiscard]] Rect control(int index, MenuRow::Kind kind) const;
    /// The row under a point, or -1.
    [[nodiscard]] int row_at(Vec2 point) const;
};

/// The text size that suits a view: 16 in one of 640 by 360.
[[nodiscard]] float text_size_for(Rect view);
/// The width, in ems, that a menu's title and rows need in the language that needs the most. So a click lands on the
/// same part of it whichever language the player reads.
[[nodiscard]] float fitted_width(const MenuState& menu, const Catalog& assets);
/// Draws the box behind a menu or a line of dialogue, whose text size is `em`.
void draw_panel(Canvas& c, Rect area, float em, const MenuColors& colors);

}  // namespace rondo::detail
