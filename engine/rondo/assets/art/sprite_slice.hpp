#pragma once

#include <string_view>

#include <rondo/frame/draw/draw_options.hpp>

namespace rondo {

/// A rectangle that an artist marked and named on a sheet, as it is in one frame. Measures are in the frame's pixels.
struct SpriteSlice {
    Rect bounds{};             ///< Fit for the `source` of `sprite` and `nine_slice`.
    Vec2 pivot{};              ///< From the frame's corner; the middle of `bounds` if the artist set none.
    detail::Margins border{};  ///< For `nine_slice`; all 0 if it has no centre.
    Vec2 frame_size{};         ///< Of the whole frame.
    std::string_view text{};   ///< The artist's user data, borrowed from the assets.

    /// The `origin` with which the whole frame is drawn about the pivot.
    [[nodiscard]] Vec2 origin() const { return pivot / frame_size; }
    /// Where the pivot lands when the whole frame is drawn at `pos` with these options: a muzzle, or a hand.
    [[nodiscard]] Vec2 point_at(Vec2 pos, const SpriteOptions& options = {}) const;
    /// Likewise for the bounds: a hit box. If they are turned, it is the upright box around them.
    [[nodiscard]] Rect area_at(Vec2 pos, const SpriteOptions& options = {}) const;
};

}  // namespace rondo
