#pragma once

#include <rondo/kit/ui/ui_builder.hpp>

namespace rondo {

class Canvas;

/// A `drawing` or a `control`, as it is handed to the game to draw.
struct UiDrawing {
    std::uint64_t name = 0;  ///< `hash_name` of the name that it was listed with.
    int key = -1;            ///< Its `UiBox::key`.
    Rect area{};             ///< In view units.
    bool focused = false;
    bool enabled = true;
    MenuColors colors{};  ///< The screen's.

    /// Whether it has this name.
    [[nodiscard]] bool is(HashedName which) const { return name == which.hash; }
};

/// Widgets that lay themselves out, and that keys, a gamepad, the mouse or a finger can work. A scene lists them afresh
/// on every tick, so they are ordinary code, and the values that they show stay the game's own. It holds nothing of the
/// window or the language, and runs on the unscaled clock.
class UiScreen {
public:
    /// Reads this tick's input. List the widgets on the result. In `load` it takes no input, and only lists them.
    UiBuilder update(Tick& t, UiOptions options = {}) { return {state_, t, std::move(options)}; }
    /// Draws it over the world, in view units, and moved by `offset`.
    void draw(Canvas& c, Vec2 offset = {}) const;
    /// Likewise, and calls `draw_own(const UiDrawing&)` for each `drawing` and `control`, in its turn and clipped.
    void draw(Canvas& c, detail::UiContent<const UiDrawing&> draw_own, Vec2 offset = {}) const;

    /// Whether a player is typing in a field, or choosing a control.
    [[nodiscard]] bool editing() const;
    /// The `UiBox::key` of the widget that has a player's focus, or of the nearest around it; in a list, its row.
    [[nodiscard]] std::optional<int> focused_key(int player = 0) const;

    void reflect(auto& field) { field("state", state_); }

private:
    detail::UiState state_;
};

}  // namespace rondo
