#pragma once

#include <optional>
#include <string>
#include <vector>

#include <rondo/base/math/rect.hpp>

namespace rondo {

/// A widget of a `Sim`'s `DrawList` that a player could work, for a test to assert on. It may be scrolled out of sight.
struct DrawnWidget {
    /// A turn of the wheel.
    struct Wheel {
        Vec2 at;
        float notches = 0;
    };

    /// The words on it as the player reads them, the keys of those that are phrases, and its pictures' names.
    std::vector<std::string> labels;
    Rect area;  ///< In view units.
    Vec2 spot;  ///< Where a click presses it.
    bool enabled = true;
    bool focused = false;
    std::optional<Wheel> hidden{};  ///< If `spot` is scrolled out of sight: the next turn that brings it nearer.
    int screen = 0;                 ///< Which of the frame's screens it is on, from the back.
};

}  // namespace rondo
