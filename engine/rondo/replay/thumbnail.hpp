#pragma once

#include <span>

#include <rondo/base/math/color.hpp>
#include <rondo/base/math/vec2.hpp>
#include <rondo/state/binary/blob.hpp>

namespace rondo::detail {

/// A slot's small picture of its game. These names are the format.
struct Thumbnail {
    static constexpr int longest_side = 192;
    /// The game is drawn this many times as large, so that thin lines and small text are smoothed and not lost.
    static constexpr int samples = 3;

    Vec2i size{};
    Blob pixels{};  ///< Red, green and blue, row by row from the top.

    /// The size of one that shows a view of this size.
    [[nodiscard]] static Vec2i size_for(Vec2 view);
    /// From a picture that is `samples` times `size` on each side.
    [[nodiscard]] static Thumbnail shrunk(std::span<const Color> picture, Vec2i size);

    [[nodiscard]] bool empty() const { return size.x == 0; }
    [[nodiscard]] bool well_formed() const;
};

}  // namespace rondo::detail
