#pragma once

#include <rondo/base/math/rect.hpp>

namespace rondo {

/// How the space that a game is designed in lies on the window's pixels.
struct ViewFit {
    Rect view{};       ///< The part of design space that is shown. Outside it are bars.
    Vec2 scale{1, 1};  ///< Pixels for each design unit.
    Vec2 origin{};     ///< The pixel on which the design's (0, 0) lands.

    /// From design units to the window's pixels.
    [[nodiscard]] constexpr Vec2 to_pixels(Vec2 point) const { return origin + point * scale; }
    [[nodiscard]] constexpr Rect to_pixels(Rect area) const {
        return Rect::between(to_pixels(area.min()), to_pixels(area.max()));
    }
    /// From the window's pixels to design units.
    [[nodiscard]] constexpr Vec2 to_view(Vec2 pixel) const { return (pixel - origin) / scale; }

    friend constexpr bool operator==(ViewFit, ViewFit) = default;
};

/// Fits a design size to a window of at least one pixel. The anchor, 0 to 1 on each axis, says where spare room goes.
using ScaleMode = ViewFit (*)(Vec2 window, Vec2 design, Vec2 anchor);

/// The usual scale modes, and the two halves from which to make another.
namespace scale_modes {

/// At this scale, shows as much of design space as the window holds.
[[nodiscard]] ViewFit open_at(Vec2 scale, Vec2 window, Vec2 design, Vec2 anchor);
/// At this scale, shows no more than the design's own rectangle.
[[nodiscard]] ViewFit barred_at(Vec2 scale, Vec2 window, Vec2 design, Vec2 anchor);

/// Shows exactly the design, as large as fits, between bars.
[[nodiscard]] ViewFit letterbox(Vec2 window, Vec2 design, Vec2 anchor);
/// As `letterbox`, with more of design space in place of the bars.
[[nodiscard]] ViewFit expand(Vec2 window, Vec2 design, Vec2 anchor);
/// As `letterbox`, at a whole scale, for pixel art. A window smaller than the design gets `letterbox`.
[[nodiscard]] ViewFit integer(Vec2 window, Vec2 design, Vec2 anchor);
/// Fills the window, and crops the design.
[[nodiscard]] ViewFit fit_view(Vec2 window, Vec2 design, Vec2 anchor);
/// Shows the design's width, and whatever height that leaves.
[[nodiscard]] ViewFit fit_width(Vec2 window, Vec2 design, Vec2 anchor);
/// Shows the design's height, and whatever width that leaves.
[[nodiscard]] ViewFit fit_height(Vec2 window, Vec2 design, Vec2 anchor);
/// One pixel for each design unit.
[[nodiscard]] ViewFit no_scale(Vec2 window, Vec2 design, Vec2 anchor);
/// Fills the window with exactly the design, out of proportion.
[[nodiscard]] ViewFit stretch(Vec2 window, Vec2 design, Vec2 anchor);

}  // namespace scale_modes

}  // namespace rondo
