#pragma once

#include <optional>

#include <rondo/kit/ui/text_edit.hpp>
#include <rondo/kit/ui/widgets/widget.hpp>
#include <rondo/scene/time/timer.hpp>

namespace rondo::detail {

/// What a player did to the widget that has their focus, in one tick.
struct UiAction {
    bool press = false;           ///< Confirm, or a click.
    Vec2i step{};                 ///< A direction, with key repeat.
    std::optional<Vec2> point{};  ///< Where on its control it is clicked or dragged, from 0 to 1.
    int drop = -1;                ///< What they dropped on it.

    [[nodiscard]] bool any() const { return press || step.x != 0 || point || drop >= 0; }
};

/// Turns a held axis into steps: one at once, and more after a pause.
struct AxisRepeat {
    Vec2i held{};
    Timer next{};
};

/// What a pointer has hold of.
struct UiGrab {
    enum class Kind : std::uint8_t { nothing, widget, track, content, scroll_bar, carried };

    Kind kind = Kind::nothing;
    std::uint32_t place = 0;  ///< Of the widget, or of the area that it scrolls.
    Vec2 pos{};               ///< Where it went down; once it has moved something, where it was last.
};

/// One focus.
struct UiFocus {
    int widget = -1;
    Timer tooltip{};     ///< Until its widget's tooltip shows.
    bool left = false;   ///< Whether the mouse has moved off it.
    bool shown = false;  ///< Whether its player is there, where each has one; on a HUD, whether a pointer has moved.
};

/// What one player is in the middle of.
struct UiHands {
    bool editing = false;  ///< The widget with the focus is taking text, or waiting for a control.
    bool armed = false;    ///< Confirm is down, and takes effect when it comes up.
    bool on_pad = false;   ///< The last control pressed was a gamepad's.
    int carried = -1;      ///< The `drag` of the widget that they have picked up.
    AxisRepeat repeat{};
    UiGrab grab{};
    TextEdit draft{};
    Timer wait{};             ///< For a binding's control; then for that to be let go.
    Timer hold{};             ///< Until a press becomes a pick-up.
    UiAction pending{};       ///< That came in the very tick in which its widget changed, and is given in the next.
    bool relabelled = false;  ///< Whether that change was of a number in its label, which may change again.
    std::uint32_t carried_from = 0;  ///< The place of the list that what is carried lies in, if it does.
    int carried_row = 0;

    [[nodiscard]] bool well_formed() const;
};

/// Where an area is scrolled to. It counts in children, so that it means the same in any language and view.
struct UiScroll {
    enum class Pin : std::uint8_t { start, middle, end };

    std::uint32_t place = 0;  ///< Of the area.
    double at = 0;
    Pin pin = Pin::start;       ///< The part of the area at which `at` lies. At `end`, the content's end does.
    std::uint32_t follows = 0;  ///< The place of a widget that lies in the middle instead, while it is there.
};

/// All of a screen. It holds nothing of the window or of the language in use: `UiLayout` brings those in.
struct UiState {
    UiOptions options{.player = 0};
    Widgets widgets{};
    std::vector<UiFocus> foci = std::vector<UiFocus>(1);   ///< One, or one for each player.
    std::vector<UiHands> hands = std::vector<UiHands>(1);  ///< Likewise.
    std::vector<UiScroll> scrolls{};
    std::uint32_t tick = 0;  ///< Of the last update, modulo 2^32.

    /// Whose one of `hands` is.
    [[nodiscard]] int player_of(std::size_t which) const {
        return hands.size() == 1 ? options.player : static_cast<int>(which);
    }
    /// The focus that one of `hands` moves.
    [[nodiscard]] UiFocus& focus_of(std::size_t which) { return foci[foci.size() == 1 ? 0 : which]; }
    [[nodiscard]] const UiFocus& focus_of(std::size_t which) const { return foci[foci.size() == 1 ? 0 : which]; }
    /// Where an area is scrolled to.
    [[nodiscard]] UiScroll scroll_of(const Widget& area) const;
    void set_scroll(const UiScroll& scroll);

    [[nodiscard]] bool well_formed() const;
};

}  // namespace rondo::detail
