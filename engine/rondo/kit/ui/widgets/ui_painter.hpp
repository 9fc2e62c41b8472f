#pragma once

#include <rondo/draw/canvas.hpp>
#include <rondo/kit/ui/ui_screen.hpp>
#include <rondo/kit/ui/widgets/ui_layout.hpp>

namespace rondo::detail {

/// Draws a screen for one viewer. It borrows the canvas and the state.
class UiPainter {
public:
    using DrawOwn = Callback<const UiDrawing&>;

    UiPainter(Canvas& c, const UiState& ui, const UiViewer& viewer);

    /// The seat that a canvas is drawn at.
    [[nodiscard]] static UiViewer viewer_at(const Canvas& c);
    /// Draws one widget and all in it. The first is the whole screen.
    void draw(int root, DrawOwn draw_own, Vec2 offset = {});

private:
    [[nodiscard]] const UiHands* hands_on(int index) const;
    [[nodiscard]] WidgetStates states_of(int index) const;
    [[nodiscard]] Rect snapped(Rect area) const;
    void draw_clipped(int first, int end, bool tooltips, DrawOwn draw_own);
    void draw_widget(int index, DrawOwn draw_own);
    void draw_content(int index, DrawOwn draw_own);
    void draw_scroll_bar(int area);
    void draw_foci(int index);
    void draw_carried(DrawOwn draw_own);
    void write(Rect box, const Phrase& words, const WidgetStyle& style, UiAlign align, float reveal = 1);
    [[nodiscard]] std::string as_read(const Phrase& words) const;
    void note_widgets(int root, Vec2 offset);

    // In ui_row_painter.cpp.
    class Row;
    void draw_row(int index);

    Canvas& c_;
    const UiState& ui_;
    UiLayout layout_;
    std::vector<WidgetStyle> styles_;  // in each one's states; a lift includes its parent's
};

}  // namespace rondo::detail
