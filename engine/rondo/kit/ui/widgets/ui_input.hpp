#pragma once

#include <span>

#include <rondo/kit/ui/widgets/ui_layout.hpp>
#include <rondo/kit/ui/widgets/ui_turn.hpp>
#include <rondo/scene/tick.hpp>

// What a screen does before and after its widgets are listed.
namespace rondo::detail {

/// Reads one player's input among the widgets that they have seen. It lays those out only if it must.
class UiReader {
public:
    /// `which` is one of the state's hands. `opened` says that the screen was not updated in the last tick.
    UiReader(UiState& ui, Tick& t, std::size_t which, const UiViewer& viewer, bool opened);

    /// Moves their focus, scrolls and drags, and gives the rest.
    [[nodiscard]] UiTurn read();

private:
    [[nodiscard]] const UiLayout& layout();
    [[nodiscard]] const Widget* focused() const;
    [[nodiscard]] Vec2i read_step(bool ignored);
    [[nodiscard]] bool read_confirm();
    void read_keys();
    void describe_focus();
    bool move_focus(int index);
    bool scroll_by(int area, double distance);
    void pick_up();
    void put_down();

    // In ui_pointer.cpp.
    void read_pointer();
    void grab(int under);
    void drag(int under);
    void read_wheel(int under);
    [[nodiscard]] int scroll_bar_at(Vec2 point);

    UiState& ui_;
    Tick& t_;
    int player_;
    Input input_;
    UiHands& hands_;
    UiFocus& focus_;
    UiViewer viewer_;
    bool opened_;
    std::optional<UiLayout> layout_;
    UiTurn turn_;
};

/// Puts this tick's widgets in the place of the last, and keeps each focus on its widget.
void replace_widgets(UiState& ui, const Tick& t, Widgets widgets, std::span<const UiTurn> turns);

/// Starts the wait for the tooltip of a focus that has moved.
void restart_tooltip(UiFocus& focus, const Tick& t);

}  // namespace rondo::detail
