#pragma once

#include <array>
#include <cstdint>

#include <rondo/base/math/rect.hpp>

namespace rondo::detail {

/// How far a notch, round corners or the system's bars reach into a view from its left, top, right and bottom.
using SafeInsets = std::array<float, 4>;

/// What is left of a view within them. None takes more than a quarter of it.
[[nodiscard]] constexpr Rect safe_part(Rect view, const SafeInsets& insets) {
    const auto reach = [&](int side, float whole) {
        return insets[side] > 0 ? clamped(insets[side], 0, whole / 4) : 0;
    };
    return Rect::between(view.min() + Vec2{reach(0, view.w), reach(1, view.h)},
                         view.max() - Vec2{reach(2, view.w), reach(3, view.h)});
}

/// All of a seat that decides where its widgets lie. A tick lays a screen out as each player sees it, so that their
/// clicks land on what they see, in any language and on any device.
struct SeatScreen {
    Rect view{};  ///< Empty if it is the tick's.
    SafeInsets insets{};
    float fingertip = 0;
    std::int16_t language = -1;  ///< Its place in `Catalog::languages`, or -1 if it is the tick's.

    friend bool operator==(const SeatScreen&, const SeatScreen&) = default;
};

}  // namespace rondo::detail
