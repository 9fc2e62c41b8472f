#pragma once

#include <string>

#include <rondo/base/math/rect.hpp>

namespace rondo {

/// A part of a touch screen that drives one of player 0's actions. For an axis it is a stick, which rests in a corner
/// and comes to the finger; for a button, a button. A finger takes the button that is drawn where it lands, or else the
/// smallest area there, and all the controls of that area.
struct TouchControl {
    std::string action{};
    Rect area{};  ///< In fractions of the window: {0, 0, 0.5, 1} is the left half.
    /// Written on it. A button is drawn only if it has one, and a finger on a drawn button is not the pointer.
    std::string label{};
};

}  // namespace rondo
