#pragma once

#include <rondo/frame/draw/draw_options.hpp>
#include <rondo/kit/ui/widgets/ui_state.hpp>

namespace rondo::detail {

/// What one player did in this tick, and to which of the widgets that they have seen. It is handed to that widget when
/// that is listed again.
struct UiTurn {
    UiAction action{};
    std::uint32_t place = 0;  ///< Of the widget with their focus; 0 if there is none.
    std::uint32_t name = 0;
    Widget::Kind kind = Widget::Kind::column;
    bool any_name = false;   ///< Whether the widget at that place will do, whatever it now shows.
    bool any_place = false;  ///< Whether the widget of that name will, wherever it now lies.
    bool taken = false;      ///< Whether it has been listed.
    bool consumed = false;   ///< Whether the screen has used their presses itself.
    bool had_tabs = false;   ///< Whether their shoulder buttons have been offered to some tabs.

    // For a field.
    bool clicked_away = false;
    Rect field{};
    float text_size = 0;
    AssetId font{};

    [[nodiscard]] bool is_for(const Widget& widget) const {
        const bool known = place == widget.place ? any_name || name == widget.name : any_place && name == widget.name;
        return place != 0 && kind == widget.kind && known;
    }
};

}  // namespace rondo::detail
