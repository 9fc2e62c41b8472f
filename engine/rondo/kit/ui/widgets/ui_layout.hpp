#pragma once

#include <rondo/frame/input/seat_screen.hpp>
#include <rondo/kit/ui/widgets/style_sheet.hpp>
#include <rondo/kit/ui/widgets/ui_state.hpp>

namespace rondo::detail {

/// Words that a `Phrase` cannot hold for every language, such as a line of dialogue. The screen's owner gives them.
class UiWords {
public:
    virtual ~UiWords() = default;
    [[nodiscard]] virtual Phrase in_language(int which, std::string_view language) const = 0;

    float reveal = 1;  ///< How much of a `Role::speech` shows.
};

/// What a screen is laid out for.
struct UiViewer {
    const Catalog* assets = nullptr;  ///< With none, every text is taken to fit in one line.
    Rect view{};
    SafeInsets insets{};
    float fingertip = 0;
    std::string_view language{};
    const UiWords* words = nullptr;
};

/// Where one widget lies. All is in view units.
struct WidgetPlace {
    Rect area{};
    Rect clip{};  ///< Outside which the areas around it hide it.
    WidgetStyle style{};
    Vec2 padding{};
    float gap = 0;
    Vec2 wanted{};
    Vec2 least{};
    float words_width = 0;  ///< Of its label, in one line.
    float along = 0;        ///< From the start of its parent's content.
    int columns = 1;
    bool in_tooltip = false;

    // Of an area that scrolls. A list's are counted from the first row that is listed, and estimated beyond those.
    double offset = 0;
    double least_offset = 0;
    double most_offset = 0;
    float pitch = 0;              ///< The mean, from one child to the next.
    float longest = UiBox::fill;  ///< That a list's listed rows are sure to fill.
    int inner_bars = 0;           ///< Of areas within it that would lie where its own bar does.

    [[nodiscard]] bool overflows() const { return most_offset - least_offset > 0.01; }
};

/// Where each widget of a screen lies, for one viewer. The tick and the drawing share it, so a click lands on what is
/// seen. It borrows the state and the assets.
class UiLayout {
public:
    UiLayout(const UiState& ui, const UiViewer& given);

    const Widgets& widgets;
    UiViewer viewer;
    StyleSheet sheet;
    float zoom;     ///< Multiplies the lengths that the game has given.
    float em;       ///< The screen's text size.
    bool mirrored;  ///< Whether the language runs from right to left.
    Rect room;
    std::vector<WidgetPlace> places;

    /// A widget's label.
    [[nodiscard]] const Phrase& words_of(int index) const {
        return widgets[index].words >= 0 && !borrowed_.empty() ? borrowed_[index] : widgets[index].label;
    }
    /// How a widget's text is set, on one line.
    [[nodiscard]] TextOptions text_options(const WidgetStyle& style) const;
    /// The part of a row that has its slider's track, its choice or its field.
    [[nodiscard]] Rect control_of(int index) const;
    /// The room for a field's text, or a choice's name.
    [[nodiscard]] Rect value_of(int index) const;
    /// The room for a widget's label.
    [[nodiscard]] Rect label_of(int index) const;
    /// The line along which an area's scroll bar runs.
    [[nodiscard]] Rect rail_of(int area) const;

    /// How far one notch of the wheel scrolls.
    [[nodiscard]] float notch(int area) const { return std::max(1.7f * em, viewer.fingertip) + places[area].gap; }
    /// The state in which an area is at an offset, or as near as it can be.
    [[nodiscard]] UiScroll scrolled_to(int area, double offset) const;
    /// The frontmost widget at a point that takes clicks or keeps them from what is behind it, or -1.
    [[nodiscard]] int solid_at(Vec2 point) const;
    /// The innermost area that a widget is, or lies in, whose content does not fit along an axis; or -1.
    [[nodiscard]] int scroll_area_of(int index, int axis) const;

private:
    void resolve_styles();
    void size_up(int index, int axis);
    void size_content(int index, int axis);
    void size_children(int index, int axis);
    void size_grid(int index, int axis);
    [[nodiscard]] Vec2 measure(const Phrase& words, const TextOptions& options) const;
    [[nodiscard]] float words_height(int index) const;

    void arrange(int index, int axis);
    void arrange_line(int index, int axis, float start, float extent);
    void arrange_grid(int index, int axis, float start, float extent);
    void place_across(int index, int axis, float start, float extent, float fraction);
    void share_out(int axis, float extent);

    void scroll_and_clip(const UiState& ui);
    [[nodiscard]] double offset_for(int area, const UiScroll& scroll);
    [[nodiscard]] Vec2 tooltip_corner(int index) const;

    bool is_menu_;                  // its rows have room for every language, so that they lie alike in each
    std::vector<Phrase> borrowed_;  // for each widget, if the viewer has words
    std::vector<int> children_;
};

/// A vector's part, or a rectangle's start or length, along an axis: 0 is across, and 1 is down.
[[nodiscard]] constexpr auto& part_of(auto&& vector, int axis) { return axis == 0 ? vector.x : vector.y; }
[[nodiscard]] constexpr auto& span_of(auto&& area, int axis) { return axis == 0 ? area.w : area.h; }
/// 0, a half or 1.
[[nodiscard]] constexpr float fraction_of(UiAlign align) {
    return align == UiAlign::center ? 0.5f : align == UiAlign::end ? 1 : 0;
}

/// The width of a row's control, in ems, where the row is wide enough.
inline constexpr float control_ems = 10;
/// A text that is no more than this too wide stays on one line, since sums of lengths are not exact.
inline constexpr float wrap_slack = 0.02f;

}  // namespace rondo::detail
