#pragma once

#include <string>

#include <rondo/base/rect.hpp>

namespace rondo {

/// A part of a touch screen that drives one of player 0's actions. For an axis it is a stick that appears under the
/// finger; for a button, a button. A finger takes the smallest area that it lands in, and all the controls of that
/// area.
struct TouchControl {
    std::string action{};
    Rect area{};          ///< In fractions of the window: {0, 0, 0.5, 1} is the left half.
    std::string label{};  ///< A button with a label is drawn, once the screen has been touched.
};

}  // namespace rondo
