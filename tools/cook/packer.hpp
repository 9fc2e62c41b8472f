#pragma once

#include <span>
#include <vector>

#include <rondo/base/math/vec2.hpp>
#include <rondo/pak/art_format.hpp>

namespace rondo::cook {

/// Where some rectangles lie on some pages.
struct Packing {
    struct Place {
        int page = 0;
        Vec2i corner{};
    };

    std::vector<Place> places;  ///< In the order of the sizes.
    std::vector<Vec2i> pages;   ///< How much of each page is used.
};

/// Lays out rectangles, each no larger than `page`, with a `margin` round each that no other's margin overlaps. A
/// page's edge needs none. The same sizes give the same layout.
[[nodiscard]] Packing pack(std::span<const Vec2i> sizes, Vec2i page, int margin);

/// A place as a pak holds it.
[[nodiscard]] detail::SpriteRecord record_of(Packing::Place place, Vec2i size);

}  // namespace rondo::cook
